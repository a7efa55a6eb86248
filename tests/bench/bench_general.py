"""The general solver, on a game that has no solver of its own."""

from measure import ENVIRONMENT, Bench, case, sprague

# Heaps x and y have min(x, y) moves on both, and x or y on each that is not the smaller. The game
# has Wythoff's P-positions (Ho, arXiv:1202.3186).
LARGEST = 700
LINE = f"solve r-wythoff --to {LARGEST}"


@case
def general_options(bench: Bench) -> None:
    heaps = range(LARGEST + 1)
    options = sum(min(x, y) + x * (x >= y) + y * (y >= x) for x in heaps for y in heaps)
    normal = sprague(f"solve wythoff --to {LARGEST}").result["p_positions"]
    run = bench.median(lambda: sprague(LINE).expect(p_positions=normal))
    rate = options / run.seconds / 1e6
    bench.report("R-Wythoff, options a second on one thread", rate, "M", least=100)


@case
def scaling_general(bench: Bench) -> None:
    bench.scaling(f"R-Wythoff to {LARGEST}", LINE, 1.6, 1.4)


@case
def single_delete(bench: Bench) -> None:
    line = "solve single-delete:heaps=4 --to 136"
    run = bench.median(
        lambda: sprague(line, threads=2).expect(positions=14891626, p_positions=1435429)
    )
    bench.report("Four-heap Single-delete to 136, two threads", run.seconds, "s", most=60)


@case
def partitioned(bench: Bench) -> None:
    program = sprague("query wythoff 3,4").peak_bytes
    program_on_ranks = sprague("query wythoff 3,4", ranks=2).peak_bytes
    for work, line, most in [
        ("Slow Nim to 200", "solve slow-nim:heaps=4,k=3 --to 200", 1),
        ("R-Wythoff to 1500", "solve r-wythoff --to 1500", None),
        ("Node Kayles on 5 x 11", "solve node-kayles --graph grid:5x11", None),
        ("A claim on Wythoff to 8000", "check wythoff --to 8000 --claim G==grundy(y,x)", None),
    ]:
        alone = bench.median(lambda: sprague(line))
        ENVIRONMENT["SPRAGUE_PARTITION"] = "1"
        two = bench.median(lambda: sprague(line, ranks=2))
        del ENVIRONMENT["SPRAGUE_PARTITION"]
        two.expect(**{key: value for key, value in alone.result.items() if key != "seconds"})
        ratio, note = two.seconds / alone.seconds, f"one takes {alone.seconds:.1f} s"
        bench.report(f"{work}, time of two partitioned over one", ratio, "x", most=most, note=note)
        state = alone.peak_bytes - program
        if state > 64 << 20:
            share = (two.peak_bytes - program_on_ranks) / state
            note = f"one holds {state >> 20} MiB"
            bench.report(f"{work}, memory of each", share, "x", most=0.75, note=note)

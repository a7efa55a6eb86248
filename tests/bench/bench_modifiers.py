"""P-positions of Wythoff's game with modifiers and with offsets."""

from measure import Bench, case, sprague


@case
def modified_wythoff(bench: Bench) -> None:
    line = "solve wythoff --outcomes --to 1e7"
    usual = bench.median(lambda: sprague(line))
    for flags, count in (("--terminal x+y<=5", 7639335), ("--misere", 7639321)):
        run = bench.median(lambda: sprague(f"{line} {flags}"))
        run.expect(p_positions=count)
        work = f"P-positions of Wythoff to 10^7 with {flags}, over the unmodified game"
        bench.report(work, run.seconds / usual.seconds, "x", most=3)


@case
def wythoff_relatives(bench: Bench) -> None:
    for game, power, count in (("blocking-wythoff:k=3", 5, 200001), ("wythoff:t=2", 6, 585787)):
        run = bench.median(lambda: sprague(f"solve {game} --outcomes --to 1e{power}"))
        run.expect(p_positions=count)
        bench.report(f"P-positions of {game} to 10^{power}", run.seconds, "s", most=5)

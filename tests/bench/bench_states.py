"""One heap with a finite state, and subtraction that may overshoot 0."""

from measure import Bench, case, sprague


@case
def sink_sweep(bench: Bench) -> None:
    """The sets up to 64 take little longer than starting the program, so larger ones follow."""
    for largest in (64, 256):
        ranges = f"a,b,c c=3..{largest} b=2..c-1 a=1..b-1"
        usual = bench.median(lambda: sprague(f"sweep subtraction:{ranges}").expect(undecided=0))
        sink = bench.median(lambda: sprague(f"sweep sink-subtraction:{ranges}").expect(undecided=0))
        work = f"Three moves up to {largest}: speed of sink subtraction over ordinary"
        bench.report(work, usual.seconds / sink.seconds, "x", least=1 / 20)

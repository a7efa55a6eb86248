"""Sharing an interpreter: with signals, threads, other processes, h5py and MPI."""

import concurrent.futures
import os
import unittest

from host import PythonTest, sprague

# A call that is interrupted would take minutes or hours.
INTERRUPTED = """
    import os, signal, threading, sprague

    def interrupt(call, number=signal.SIGINT, raised=KeyboardInterrupt):
        threading.Timer(0.3, os.kill, (os.getpid(), number)).start()  # which needs the GIL
        try:
            call()
        except raised:
            print(sprague.period("kayles").period)
"""


class Interrupts(PythonTest):
    def test_ctrl_c_ends_any_long_work_and_the_interpreter_goes_on(self):
        printed = self.python(
            INTERRUPTED
            + """
    @sprague.game(heaps=1)
    def endless(n):
        while True:
            pass

    sprague.solve("wythoff", to=3000, output="w.h5")
    slow = " + ".join(f"gcd(x + {i}, 1000003 * y)" for i in range(60)) + " >= 0"
    interrupt(lambda: sprague.period("officers", output="never.h5"))
    interrupt(lambda: sprague.sweep(["officers", "octal:0.007"], to=10**9))
    many = range(1, 10**6)
    interrupt(lambda: sprague.sweep("subtraction:a,b", a=many, b=many, where="a == b"))
    interrupt(lambda: sprague.check("w.h5", claim=slow))
    interrupt(lambda: sprague.solve(endless, to=5))
    print(sorted(os.listdir()))
"""
        )
        self.assertEqual(printed, "12\n" * 5 + "['script.py', 'w.h5']\n")

    def test_ctrl_c_saves_a_sweep_in_the_middle_of_a_game(self):
        printed = self.python(
            INTERRUPTED
            + """
    interrupt(lambda: sprague.sweep(["kayles", "officers"], to=10**9, checkpoint="saved"))
    print(len(os.listdir("saved")) > 0)
"""
        )
        self.assertEqual(printed, "12\nTrue\n")

    def test_a_sweep_that_is_stopped_within_games_loses_none(self):
        printed = self.python("""
            import os, signal, threading, time, sprague

            games = [f"octal:0.{code}" for code in ("77", "6", "07", "007", "16", "137", "06")]
            whole = sprague.sweep(games, to=20000)
            signal.signal(signal.SIGINT, lambda *_: None)  # so the stop is a result
            delay, result = 0.001, None

            def keep_interrupting():
                while not result:
                    os.kill(os.getpid(), signal.SIGINT)
                    time.sleep(delay)

            threading.Thread(target=keep_interrupting).start()
            while not (result := sprague.sweep(games, to=20000, checkpoint="saved")):
                delay *= 1.5
            print(result.notes[0][:8], result.checksum == whole.checksum)
            print(result.period.tolist() == whole.period.tolist())
        """)
        self.assertEqual(printed, "restored True\nTrue\n")

    def test_ctrl_c_saves_a_game_in_python_and_the_same_call_continues(self):
        printed = self.python("""
            import os, signal, time, sprague

            @sprague.game(heaps=1)
            def take(n):
                if n == 100 and not os.path.exists("sent"):
                    open("sent", "w").close()
                    signal.raise_signal(signal.SIGINT)
                    time.sleep(0.5)
                yield from range(max(n - 2, 0), n)

            asked = dict(to=5000, checkpoint="saved", kernel="plain")
            try:
                sprague.solve(take, **asked)
            except KeyboardInterrupt:
                result = sprague.solve(take, **asked)
                print(result.notes[0][:8], result.grundy.tolist() == [n % 3 for n in range(5001)])
            print(signal.getsignal(signal.SIGINT) is signal.default_int_handler)
        """)
        self.assertEqual(printed, "restored True\nTrue\n")

    def test_the_exception_of_another_signal_comes_through(self):
        printed = self.python(
            INTERRUPTED
            + """
    def late(*_):
        raise TimeoutError

    signal.signal(signal.SIGALRM, late)
    interrupt(lambda: sprague.period("officers"), signal.SIGALRM, TimeoutError)
    nim = sprague.game(heaps=1)(range)
    interrupt(lambda: sprague.solve(nim, to=10**6), signal.SIGALRM, TimeoutError)
"""
        )
        self.assertEqual(printed, "12\n12\n")

    def test_an_event_loop_still_hears_of_its_signals(self):
        printed = self.python("""
            import asyncio, signal, sprague

            async def main():
                heard = asyncio.Event()
                asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, heard.set)
                during = sprague.game(heaps=1)(lambda n: signal.raise_signal(signal.SIGUSR1))
                sprague.solve(during, to=0)
                await heard.wait()
                heard.clear()
                signal.raise_signal(signal.SIGUSR1)
                print(await heard.wait())

            asyncio.run(main())
        """)
        self.assertEqual(printed, "True\n")

    def test_a_terminal_shows_progress_with_or_without_tqdm(self):
        for hidden, mark in ("nothing", "positions/s"), ("tqdm", "#"):
            printed = self.python(f"""
                import io, sys
                sys.modules["{hidden}"] = None
                import sprague
                sprague._progress.DELAY_SECONDS = 0
                for quiet in True, False:
                    sys.stderr = type("Terminal", (io.StringIO,), dict(isatty=lambda _: True))()
                    sprague.solve("wythoff", to=2000, quiet=quiet)
                    print("{mark}" in sys.stderr.getvalue())
            """)
            self.assertEqual(printed, "False\nTrue\n")


class Neighbours(PythonTest):
    def test_threads_work_at_once(self):
        nim = sprague.game(heaps=1)(range)

        def work(i):
            sprague.solve("wythoff" if i % 2 else nim, to=100 + i, output=f"{i}.h5")
            return sprague.open(f"{i}.h5").grundy[...].ravel()[: 100 + i].tolist()

        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            self.assertEqual(
                list(pool.map(work, range(24))), [list(range(100 + i)) for i in range(24)]
            )

    def test_h5py_may_be_imported_before_or_after(self):
        for imports in "h5py, sprague", "sprague, h5py":
            printed = self.python(f"""
                import {imports}
                with h5py.File("own.h5", "w") as own:
                    sprague.solve("wythoff", to=99, output="w.h5", force=True)
                    with h5py.File("w.h5") as file:
                        own["row"] = file["grundy"][1, :4]
                        print(sprague.open("w.h5").grundy[1, :4], own["row"][:])
                try:
                    h5py.File("script.py")
                except OSError as error:
                    print("signature" in str(error))
            """)
            self.assertEqual(printed, "[1 2 0 4] [1 2 0 4]\nTrue\n")

    def test_workers_solve_after_their_parent_has(self):
        script = """
            import functools, multiprocessing, sys, sprague

            @sprague.game(heaps=1)
            def nim(n):
                yield from range(n)

            if __name__ == "__main__":
                solve = functools.partial(sprague.solve, to=600, threads=2)
                games = ["wythoff", "maharaja", nim]
                own = [solve(game).grundy.tolist() for game in games]
                with multiprocessing.get_context(sys.argv[1]).Pool(2) as pool:
                    print([result.grundy.tolist() for result in pool.map(solve, games)] == own)
        """
        for method in "fork", "spawn":
            self.assertEqual(self.python(script, method), "True\n")

    @unittest.skipIf(os.environ.get("SPRAGUE_HAS_MPI") == "0", "built without MPI")
    def test_every_rank_of_a_communicator_gets_the_result(self):
        printed = self.python(
            """
            import sprague
            from mpi4py import MPI

            world = MPI.COMM_WORLD
            part = world.Split(world.rank % 2)
            nim = sprague.game(heaps=1)(range)
            found = [sprague.solve("wythoff", to=9, dry_run=True, comm=part).ranks]
            for game in "wythoff", nim:
                shared, alone = sprague.solve(game, to=300, comm=part), sprague.solve(game, to=300)
                found.append(shared.grundy.tolist() == alone.grundy.tolist())
            found.append(sprague.solve("cops", graph=[(0, 1), (2, 3)], comm=world).cop_number)
            faulty = sprague.game(heaps=1)(lambda n: range(n // (n != 7)))
            for game, comm in (faulty, world), ("wythof", world), ("kayles", MPI.COMM_NULL):
                try:
                    sprague.solve(game, to=9, comm=comm)
                except (sprague.InputError, ZeroDivisionError):
                    found.append("refused")
            found = world.gather(found)
            if world.rank == 0:
                print(found)
        """,
            ranks=3,
        )
        expected = [[ranks, True, True, 2, *["refused"] * 3] for ranks in (2, 1, 2)]
        self.assertEqual(printed, f"{expected}\n")

    def test_nothing_optional_is_imported_and_calls_keep_no_memory(self):
        printed = self.python("""
            import gc, os, sys, sprague

            def calls():
                sprague.period("kayles"), sprague.solve("wythoff", to=9).grundy
                sprague.solve(sprague.game(heaps=1)(range), to=9, output="n.h5", force=True).grundy
                gc.collect()
                return len(gc.get_objects()), len(os.listdir("/proc/self/fd"))

            counts = [calls() for _ in range(20)]
            print(counts[-1][0] - counts[9][0] <= 10, counts[-1][1] == counts[9][1])
            optional = {"h5py", "matplotlib", "mpi4py", "networkx", "pandas", "scipy", "tqdm"}
            print(optional & set(sys.modules))
        """)
        self.assertEqual(printed, "True True\nset()\n")

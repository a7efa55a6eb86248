"""Octal games and Grundy's game, to millions of heaps."""

import test_octal


class LongRuns(test_octal.OctalTest):
    def test_every_known_long_period_is_proved(self):
        rows = test_octal.octal_periods(quick=False)
        self.assertGreater(len(rows), 1)
        for row in rows:
            with self.subTest(row["game"]):
                self.assert_proves(row["game"], row["period"], row["preperiod"])

    def test_a_period_is_proved_in_less_memory_than_its_heaps_take(self):
        words = ["period", "octal:0.104", "--memory", "120M", "--checkpoint", "work"]
        self.sprague(*words, "--time-limit", 1, code=None)
        result = self.result(*words)
        self.assert_fields(result, status="proved", period=11770282, preperiod=197769598)
        self.assert_fields(result, theorem="guy-smith", computed=2 * (11770282 + 197769598) + 3)
        self.assertNotIn("rare_heaps", result)

    def test_the_largest_values_are_the_published_ones(self):
        result = self.result("solve", "officers", "--to", 1300000)
        self.assert_fields(result, max_value=319, max_value_heap=1274955)
        result = self.result("solve", "grundys-game", "--to", 2**20 - 1)
        self.assert_fields(result, max_value=231, max_value_heap=763622, p_positions=42)

    def test_every_code_of_three_digits_has_the_period_of_the_plain_solver(self):
        words = ["sweep", "octal:0.???", "--to", 700]
        fast, plain = (self.result(*words, "--kernel", k, code=None) for k in ["auto", "plain"])
        self.assert_fields(fast, games=512, proved=plain["proved"], checksum=plain["checksum"])

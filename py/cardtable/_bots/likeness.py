"""Which robot's play a person's games most resemble.

Each decision gets a few grades, written as "circumstance/outcome": the kind of move made of what
was on offer, or what that move cost. The tables below say how often each robot earned each grade.
By Bayes' rule, a tally of grades then gives a chance for each rung, and the estimate is their mean.
Rung 0 stands for moves made at random.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import exp, log
from typing import TypeAlias

Calibration: TypeAlias = Mapping[str, Sequence[int]]  # for each grade, a count for each rung

ASSESSMENT_VERSION = 2  # raise it when a decision would get another grade or slip than before
RUNGS = range(11)
_COST_STEPS = (0.001, 0.5, 1.5, 4)
_UNSEEN = 1  # is added to every count, so that no single decision rules a robot out


def cost_grade(circumstance: str, cost: float) -> str:
    return f"{circumstance}/{bisect_left(_COST_STEPS, cost)}"


def played_like(game: str, tallies: Iterable[Mapping[str, int]]) -> int | None:
    """Return the rung, from 0 to 10, for one game or several. None if nothing was decided."""
    return estimate(CALIBRATIONS.get(game, {}), tallies)


def estimate(calibration: Calibration, tallies: Iterable[Mapping[str, int]]) -> int | None:
    pooled = sum(map(Counter, tallies), Counter[str]())
    if not (known := [each for each in calibration if pooled[each]]):
        return None
    shares = _shares(calibration)
    fits = [sum(pooled[each] * log(shares[each][rung]) for each in known) for rung in RUNGS]
    odds = [exp(fit - max(fits)) for fit in fits]
    return round(sum(rung * odds[rung] for rung in RUNGS) / sum(odds))


def _shares(calibration: Calibration) -> dict[str, list[float]]:
    """Return how often each robot earns a grade in its circumstance, which it did not choose."""
    alike: defaultdict[str, dict[str, Sequence[int]]] = defaultdict(dict)
    for grade, counts in calibration.items():
        alike[grade.rpartition("/")[0]][grade] = counts
    shares = {}
    for rows in alike.values():
        totals = [sum(column) + _UNSEEN * len(rows) for column in zip(*rows.values(), strict=True)]
        for grade, counts in rows.items():
            shares[grade] = [(counts[rung] + _UNSEEN) / totals[rung] for rung in RUNGS]
    return shares


def read_calibration(text: str) -> Calibration:
    """Read a line for each grade, with a column for each rung."""
    return {name: [*map(int, counts)] for name, *counts in map(str.split, text.splitlines())}


# Printed by `bench/likeness.py calibrate --deals 50 --log ladder.jsonl` on CPython 3.11.2.
CALIBRATIONS = {
    "marshal": read_calibration("""\
ending/0                   168   239   271   248   314   274   324   257   259   143   144
ending/1                     6    14    12    15     2     5     2    12    18     5    10
ending/2                     6     1     4     1    14    16    16    20    16     5     3
ending/3                    30    42    31    51     9    14    17    18    25     3     2
ending/4                   105    87    85   108   102    82    65    52     0     5     7
line/lay                  1093   494   361   158     0   120     6    23    29    43    39
line/take                   21   329   372   462   533   552   619   724   755   160   193
line:lay/0                   3     1     1     0     0     4     3     8    12    21     8
line:lay/1                   1     0     0     0     0     1     1     3     3     9     0
line:lay/2                   5     2     2     1     0     5     0     5     2     8     7
line:lay/3                  62    26    19     6     0    12     0     5    10     0    16
line:lay/4                1022   465   339   151     0    98     2     2     2     5     8
line:take/0                  6   210   273   353   483   470   566   653   718   147   170
line:take/1                  1    14    16    26    21    13     9    14    13     4     9
line:take/2                  3    28    23    32    12    15    23    21    14     6     7
line:take/3                  3    46    34    35     6    26    13    18     7     1     6
line:take/4                  8    31    26    16    11    28     8    18     3     2     1
network-line:lay/0           4     3     2     0     0     3     2     3     2    12     7
network-line:lay/1           9     2     3     0     0     2     0     4     5    11     8
network-line:lay/2          44    23    24    10     0     9     3     4     3     4    15
network-line:lay/3         327   181   134    59     0    22     0     7     5     1     3
network-line:lay/4         528   220   155    64     0    53     1     0     0     0     0
network-line:take/0          7   160   226   309   415   388   472   511   517   123   153
network-line:take/1          0    33    29    34    31    25    31    34    35     7     9
network-line:take/2          0    29    27    40    18    31    25    30    19     5     3
network-line:take/3          8    40    27    23     8    22    14    14    16     1     0
network-line:take/4          2    15     9     4     2     8     1     0     0     0     0
network-quiet/0            177   198   215   273   313   470   540   688   769   378   413
network-quiet/1            207   243   258   286   250   363   366   346   375   228   176
network-quiet/2            421   533   555   546   553   438   396   349   286    97    91
network-quiet/3            432   492   507   532   589   340   316   201   167    13     2
network-quiet/4             34    28    29    20    21    26    33     9     1     0     0
quiet/0                    153   197   217   280   400   639   748   912  1046   484   297
quiet/1                     60    74    83    65    77    96   125   162   185   114   100
quiet/2                    174   194   201   213   256   236   233   220   205   118   117
quiet/3                    429   561   576   571   555   421   352   226   149     0   155
quiet/4                    455   468   487   528   438   245   193    73    13     0    13
"""),
    "squelettos": read_calibration("""\
bust/discard                94   235   342   331  1370   512  1230   714  1001   330   293
known-bust:discard/0        22    46    70    51   463   152   468   271   600   187   127
known-bust:discard/1         4    19    45    42   268    72   196    89    48    17    33
known-bust:discard/2         1     3     6     9   190     9   133    16    13     1     8
known-bust:discard/3         0     0     0     0    13     1    17     2     1     0     0
known-last:keep/0            0     0     0     0   127     6   139    16    27     9     5
known-last:keep/1            0     0     0     1     0     0     1     0     2     0     0
known-last:keep/2            2     0     0     0    11     0     3     0     1     0     0
known-last:keep/3            0     0     0     0     2     0     0     1     0     0     0
known-low:flip/0           124   227   387   269   109   441   166   511   780   280   207
known-low:flip/1             3     3     9     6     2    10     0     7     9     1     0
known-low:flip/2             4     2    10     5     1    13     0    11     6     1     2
known-low:flip/3             0     1     1     2     1     0     2     1     4     0     0
known-low:flip/4             0     0     0     0     0     1     0     0     0     0     0
known-low:keep/0            12     0     1     0     0     0     0     0     2    13    16
known-low:keep/1             7     0     0     0     0     0     0     0     3     2     3
known-low:keep/2           101     9     3     5     0     0     0     0     0     4     2
known-low:keep/3            22     2     3     2     0     0     0     0     0     1     1
known-low:keep/4             2     0     0     0     0     0     0     0     0     0     0
known-up1:flip/0            53     0     0     0   424     0   230     0   441   152    86
known-up1:flip/1             1     0     0     0    34     0    15     0     6     3     1
known-up1:flip/2             0     0     0     0    84     0    25     0     5     2     4
known-up1:flip/3             2     0     0     0   109     0    54     0     0     0     4
known-up1:flip/4             0     0     0     0     1     0     0     0     0     0     0
known-up1:keep/0            13     3    23    21   201    73   257   155   302    50    62
known-up1:keep/1             6     6    12    11     5    25    20    27    22     3     4
known-up1:keep/2            23     8    31    13    18    35    32    40    36     1     8
known-up1:keep/3            13    16    16    14     5    12    19    22    16     1     1
known-up1:keep/4            11    13    14    13     0    14     0     3     0     0     0
known-up2:flip/0            10     0     0     0   571    93   529   181   354   115   157
known-up2:flip/1             0     0     0     0    51     3    57    10    13     3     5
known-up2:flip/2             0     0     0     0    93     3    91    11    13     2     1
known-up2:flip/3             1     0     0     0    54     1    54     4     4     0     0
known-up2:flip/4             0     0     0     0     5     0     3     0     0     0     0
known-up2:keep/0             1     0     9     6     1    23     0    41    52    31    33
known-up2:keep/1             0     1     3     4     0     5     0     9    14     5     3
known-up2:keep/2             4     1     5     3     0    10     0    15    11     3     3
known-up2:keep/3             5     6    11    12     0    29     0    30     3     1     1
known-up2:keep/4             5    10    14     9     0     9     0     7     0     0     0
known-up3:flip/0             5     0     0     0   451    93   430   163   301    37    49
known-up3:flip/1             0     0     0     0    30     3    23     4    10     2     2
known-up3:flip/2             0     0     0     0    37     6    39    12     8     3     1
known-up3:flip/3             0     0     0     0    19     1    21     6     2     0     0
known-up3:keep/0             0     0     1     2     0     6     0    17    23    15    11
known-up3:keep/1             0     1     1     1     0     2     0     5     1     1     1
known-up3:keep/2             1     0     8     3     0     9     0    12     6     2     2
known-up3:keep/3             1     1    10    13     0    10     0    12     2     1     0
known-up3:keep/4             5     3     7    14     0     5     0     6     0     0     0
known-up4:flip/0             2     0     6    13   314    62   316   176   229    79    44
known-up4:flip/1             0     0     0     0    13     1    12     7     6     0     1
known-up4:flip/2             0     0     0     0    15     2    16     5     4     0     2
known-up4:flip/3             0     0     0     0    10     0    12     3     0     0     0
known-up4:flip/4             0     0     0     0     1     0     0     0     0     0     0
known-up4:keep/0             0     0     0     0     0     4     0     3     7    11    12
known-up4:keep/1             1     0     0     1     0     1     0     1     3     2     3
known-up4:keep/2             1     0     2     2     0     3     0     4     0     2     4
known-up4:keep/3             2     0     3     3     0     3     0     0     0     0     0
known-up4:keep/4             0     2     2     6     0     7     0     3     0     0     0
known-up5:flip/0             1     0    27    52  1134   112  1070   293   304    88   121
known-up5:flip/1             0     0     2     2    18     0    16     5     7     0     0
known-up5:flip/2             0     0     2     2    25     1    26     8     7     2     2
known-up5:flip/3             0     0     0     0     7     1    11     3     4     0     0
known-up5:flip/4             0     0     0     0     1     0     0     0     0     0     0
known-up5:keep/0             0     0     0     0     0     1     0     0     8     3     8
known-up5:keep/1             0     0     0     0     0     0     0     0     1     3     1
known-up5:keep/2             0     0     0     0     0     0     0     0     1     2     1
known-up5:keep/3             0     0     0     0     0     1     0     0     0     1     0
known-up5:keep/4             1     0     0     0     0     0     0     0     0     0     0
last/keep                    2     0     0     1   140     6   143    17    30     9     5
low/flip                   318   718   761   619   127   697   190   657   889   311   235
low/keep                   407    33    10    15     0     0     0     0     6    20    22
unknown-bust:discard/0      40    81   115   116   222   148   227   183   339   125   113
unknown-bust:discard/1      16    78    82    89   152    91   128   100     0     0    10
unknown-bust:discard/2      11     8    24    24    62    39    61    53     0     0     2
unknown-low:flip/0         186   483   353   335    14   228    22   124    90    29    26
unknown-low:flip/1           1     2     1     2     0     4     0     3     0     0     0
unknown-low:keep/0           2     0     0     0     0     0     0     0     1     0     0
unknown-low:keep/1          62     2     1     3     0     0     0     0     0     0     0
unknown-low:keep/2         195    18     2     5     0     0     0     0     0     0     0
unknown-low:keep/3           4     2     0     0     0     0     0     0     0     0     0
unknown-up1:flip/0          11     0     0     0     1     0     1     0     0     0     2
unknown-up1:flip/1          18     0     0     0    35     0    29     0     0     0     2
unknown-up1:flip/2          10     0     0     0   122     0    40     0     0     0     3
unknown-up1:flip/3           2     0     0     0     4     0     0     0     0     0     0
unknown-up1:keep/0          38    46    69    99    52   124    92   130   142    50    45
unknown-up1:keep/1           3     1     0     0     1     1     1     0     0     0     0
unknown-up1:keep/2          10     6     3     0     0     0     0     0     0     0     0
unknown-up1:keep/3          11    18    12     2     0     1     0     1     0     0     0
unknown-up1:keep/4          10     9    10     1     0     2     0     0     0     0     0
unknown-up2:flip/0          23     0     0     0   123   100   129   142   145    45    45
unknown-up2:flip/1           4     0     0     0    61     3    62     6     0     0     1
unknown-up2:flip/2           0     0     0     0    32     0    31     1     0     0     0
unknown-up2:keep/0           6    12    22    30     0    35     0    38    55    23    19
unknown-up2:keep/1          16    24    39    48     0    33     0     5     0     0     1
unknown-up2:keep/2          13    36    26    20     0    11     0     4     0     0     1
unknown-up2:keep/3          12     7     5     3     0     7     0     1     0     0     0
unknown-up2:keep/4          10    12    18    11     0     1     0     0     0     0     0
unknown-up3:flip/0          19     0     0     0   147   125   159   155   163    75    71
unknown-up3:flip/1           1     0     1     1    48     1    41     7     0     0     5
unknown-up3:flip/2           0     0     0     0     3     0     1     0     0     0     0
unknown-up3:keep/0           0     1     8     9     0    11     0    15    21    14    12
unknown-up3:keep/1           2     7    16    20     0    18     0    10     0     0     1
unknown-up3:keep/2          17    26    38    47     0    17     0     7     0     0     1
unknown-up3:keep/3           4     5    12    11     0     3     0     4     0     0     0
unknown-up3:keep/4          13    12    12     8     0     2     0     1     0     0     0
unknown-up4:flip/0          18     0    53    58   139   112   140   139   142    65    63
unknown-up4:flip/1           0     0     1     1     2     1     4     2     0     0     0
unknown-up4:keep/0           0     0     1     1     0     0     0     0     2     1     1
unknown-up4:keep/1           0     0     1     2     0     2     0     2     0     0     0
unknown-up4:keep/2          13    18    19    16     0    16     0     2     0     0     0
unknown-up4:keep/3          10    25    20    26     0     5     0     0     0     0     1
unknown-up4:keep/4           9    11     5     6     0     2     0     0     0     0     0
unknown-up5:flip/0          61   115   346   393   567   437   573   517   547   206   207
unknown-up5:keep/0           0     0     0     0     0     0     0     0     1     0     0
unknown-up5:keep/2          11    10     2     2     0     1     0     0     0     0     0
unknown-up5:keep/3          20    31     0     0     0     2     0     0     0     0     2
unknown-up5:keep/4          40    20     0     0     0     0     0     0     0     0     0
up1-other-of1/flip          35     0     0     0   146     0   140     0    98    36    22
up1-other-of1/keep          36    49    56    53     0    82     0   116   127    23    19
up1-other-of2/flip          16     0     0     0   229     0   223     0    96    29    23
up1-other-of2/keep          31    26    39    33     0    61     0    69    85    18    26
up1-other-of3/flip           4     0     0     0   218     0     0     0    69    19    16
up1-other-of3/keep          12    10    11    10     3    37   202    51    50    16    18
up1-other-of4/flip           1     0     0     0    19     0     0     0    26     9     4
up1-other-of4/keep           2     6    13    10   126     8    22    17    17     4     4
up1-own-of1/flip            24     0     0     0    79     0    31     0    35    13    11
up1-own-of1/keep            19    19    39    41     0    45    49    58   111    15    19
up1-own-of2/flip            13     0     0     0   117     0     0     0    59    22    16
up1-own-of2/keep            29    12    16    16    11    33    95    47    65    14    16
up1-own-of3/flip             3     0     0     0     6     0     0     0    49    18     8
up1-own-of3/keep             6     2    12     7   114    16    37    13    40     8     6
up1-own-of4/flip             1     0     0     0     0     0     0     0    20    11     2
up1-own-of4/keep             3     2     4     4    28     5    16     7    23     7    12
up2-other-of1/flip          15     0     0     0   153    90   151   106   120    38    36
up2-other-of1/keep          20    42    48    46     0     1     0     2    11     8     7
up2-other-of2/flip           7     0     0     0   216    96   203   133   135    47    60
up2-other-of2/keep          21    23    39    35     0    18     0    13    19    10     6
up2-other-of3/flip           2     0     0     0   156    17   170    89    92    30    43
up2-other-of3/keep           2     8    13    17     0    54     0    12     8     6     3
up2-other-of4/flip           0     0     0     0    92     0   100    26    43     8    21
up2-other-of4/keep           0     1     7     5     0    12     0    11     3     1     4
up2-own-of1/flip            12     0     0     0    70     0    78     1    33    10    12
up2-own-of1/keep            15    23    29    25     0    32     0    45    42    10    15
up2-own-of2/flip             2     0     0     0   117     0   108     0    55    14    17
up2-own-of2/keep            11     7     9    12     0    28     0    39    28    12    15
up2-own-of3/flip             0     0     0     0   112     0    99     0    33    13    11
up2-own-of3/keep             3     4     3     3     0    14     0    20    16     8     8
up2-own-of4/flip             0     0     0     0    74     0    47     0    18     5     9
up2-own-of4/keep             0     1     4     3     1     4     0     8     8     8     3
up3-other-of1/flip          10     0     0     0   144    68   155    88   107    26    33
up3-other-of1/keep          18    23    41    48     0     1     0     0     5     7     2
up3-other-of2/flip           2     0     0     0   170    77   146   107   114    30    31
up3-other-of2/keep           9    11    24    27     0     3     0     0     2     7     2
up3-other-of3/flip           0     0     0     0   123    50   106    68    79    17    23
up3-other-of3/keep           1     4    11    13     0     4     0     1     1     2     3
up3-other-of4/flip           0     0     0     0    55    27    46    34    43    15    12
up3-other-of4/keep           0     2     4     2     0     2     0     2     1     0     2
up3-own-of1/flip            10     0     1     1    58     7    76    48    53     8     9
up3-own-of1/keep             6    12    22    24     0    40     0     6    20     7     5
up3-own-of2/flip             3     0     0     0    78     0    89     2    49    15    12
up3-own-of2/keep             7     2     6     9     0    21     0    59    11     5     8
up3-own-of3/flip             0     0     0     0    68     0    62     0    28     4     6
up3-own-of3/keep             2     2     4     4     0    10     0    18    10     4     4
up3-own-of4/flip             0     0     0     0    39     0    34     0    11     2     2
up3-own-of4/keep             0     0     1     1     0     2     0     3     3     1     2
up4-other-of1/flip           9     0    17    18   120    46   129    63    79    40    28
up4-other-of1/keep          16    33    16    18     0     0     0     0     3     1     4
up4-other-of2/flip           8     0    14    16   119    49   130    76    84    36    29
up4-other-of2/keep          10    10    15    16     0     0     0     0     2     4     3
up4-other-of3/flip           0     0     8     9    61    38    67    57    60    19    18
up4-other-of3/keep           4     1     5     8     0     0     0     0     0     0     2
up4-other-of4/flip           0     0     4     4    18    16    18    20    23     6     6
up4-other-of4/keep           1     0     0     0     0     0     0     0     0     0     0
up4-own-of1/flip             2     0     7     9    62    24    49    33    41    21    11
up4-own-of1/keep             1     7     9    12     0     1     0     0     1     4     5
up4-own-of2/flip             1     0     7     7    58     5    54    42    42    11    10
up4-own-of2/keep             3     2     4     5     0    26     0     5     5     5     5
up4-own-of3/flip             0     0     2     4    40     0    35    32    37    10     7
up4-own-of3/keep             1     2     4     4     0    13     0     0     0     1     1
up4-own-of4/flip             0     0     1     5    16     0    18     9    15     1     1
up4-own-of4/keep             0     1     0     0     0     3     0    10     1     1     1
up5-other-of1/flip          35    49   119   134   663   189   613   289   282   100   113
up5-other-of1/keep          27    20     0     0     0     0     0     0     1     1     0
up5-other-of2/flip           5    16    65    82   297    99   281   157   151    59    62
up5-other-of2/keep          10     7     0     0     0     0     0     0     1     1     4
up5-other-of3/flip           0     4    25    33   108    32    90    49    54    18    17
up5-other-of3/keep           3     2     0     0     0     0     0     0     1     0     2
up5-other-of4/flip           0     0     5     7    20     6    22     9     7     3     3
up5-other-of4/keep           0     2     0     0     0     0     0     0     0     2     0
up5-own-of1/flip            21    29    73    87   348   112   325   156   177    63    76
up5-own-of1/keep            17    15     0     0     0     0     0     0     6     2     3
up5-own-of2/flip             1    10    60    71   221    84   229   108   127    32    39
up5-own-of2/keep            14    13     1     1     0     1     0     0     1     2     2
up5-own-of3/flip             0     6    25    28    70    26   105    44    48    16    16
up5-own-of3/keep             1     1     1     1     0     1     0     0     0     1     1
up5-own-of4/flip             0     1     5     7    25     3    31    14    23     5     4
up5-own-of4/keep             0     1     0     0     0     3     0     0     1     0     0
"""),
}  # fmt: skip

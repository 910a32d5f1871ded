#!/usr/bin/python3
"""Cuts the embedded fonts from Debian's fonts-inter and fonts-jetbrains-mono.

It needs python3-fonttools. The fonts keep Latin, Greek, Cyrillic and a few symbols, and lose their
layout features, because the program draws glyph by glyph.
"""
from pathlib import Path

from fontTools import subset, ttLib

CHARACTERS = "20-7E,A0-17F,386-3CE,400-45F,490-491,2013-2014,2018-201D,2026,2190-2193,2212,21BA"
FONTS = [
    "opentype/inter/Inter-Regular.otf",
    "opentype/inter/Inter-Medium.otf",
    "opentype/inter/Inter-SemiBold.otf",
    "truetype/jetbrains-mono/JetBrainsMono-Regular.ttf",
]


def cut(source: Path) -> None:
    font = ttLib.TTFont(source, recalcTimestamp=False)
    # Digits of equal width become the default, so that a changing figure holds still.
    features = font["GSUB"].table
    tabular: dict[str, str] = {}
    for record in features.FeatureList.FeatureRecord:
        for index in record.Feature.LookupListIndex if record.FeatureTag == "tnum" else []:
            for table in features.LookupList.Lookup[index].SubTable:
                tabular.update(getattr(table, "ExtSubTable", table).mapping)
    for table in font["cmap"].tables:
        for code in range(ord("0"), ord("9") + 1):
            if code in table.cmap:
                table.cmap[code] = tabular.get(table.cmap[code], table.cmap[code])
    cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"]))
    cutter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
    cutter.subset(font)
    font.save(Path(__file__).parent / source.name)


for name in FONTS:
    cut(Path("/usr/share/fonts") / name)

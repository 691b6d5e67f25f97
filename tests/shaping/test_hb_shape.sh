#!/bin/sh
# Each glyph, its cluster and its position are those that hb-shape gives.
build=$1
. tests/support/checks.sh
fonts=/usr/share/fonts/truetype

# equals_hb_shape FONT UNITS_PER_EM DIRECTION TEXT
equals_hb_shape() {
    command -v hb-shape || skip "hb-shape is not installed"
    [ -f "$fonts/$1" ] || skip "$fonts/$1 is not installed"
    printf '%s\n' "$4" | hb-shape --no-glyph-names --no-advances --utf8-clusters --language=und "$fonts/$1" >"$work/expected"
    fails grep '[[|]0=' "$work/expected"
    "$build/tests/shaping/print_glyphs" "$fonts/$1" "$2" "$3" "$4" | diff "$work/expected" -
}

while read -r font em direction text; do
    check "$font: $text" equals_hb_shape "$font" "$em" "$direction" "$text"
done <<END
crosextra/Carlito-Regular.ttf 2048 ltr AVATAR To. Wave, office fluff 1250 (attic)
crosextra/Carlito-Regular.ttf 2048 ltr $(printf 'Vie\314\243\314\202t e\314\201 A\314\212')
dejavu/DejaVuSans.ttf 2048 ltr $(printf 'x\314\201\314\210 soft\302\255ly f\342\200\214i')
dejavu/DejaVuSans.ttf 2048 ltr Γειά σου, κόσμε
dejavu/DejaVuSans.ttf 2048 rtl السلام عليكم (لا شيء)
open-sans/OpenSans-Regular.ttf 2048 ltr «Тайга», ГДЕ ТА?
noto/NotoNaskhArabic-Regular.ttf 1000 rtl تُغادِرُ السَّفينةُ الميناء، والله أعلم
noto/NotoSansArabic-Regular.ttf 1000 rtl $(printf 'می\342\200\214خواهم بازی کنم')
noto/NotoNastaliqUrdu-Regular.ttf 1000 rtl کشتی صبح چلتی ہے
noto/NotoSansHebrew-Regular.ttf 1000 rtl שָׁלוֹם עוֹלָם
noto/NotoSansDevanagari-Regular.ttf 1000 ltr हिन्दी में क्षत्रिय की कीर्ति।
noto/NotoSansBengali-Regular.ttf 1000 ltr বাংলায় স্বাগতম, নৌকো
noto/NotoSansTamil-Regular.ttf 1000 ltr தமிழ் மொழி ஸ்ரீ
noto/NotoSansTelugu-Regular.ttf 1000 ltr తెలుగు స్వాగతం
noto/NotoSansMalayalam-Regular.ttf 1000 ltr സ്വാഗതം പ്രേക്ഷകരേ
noto/NotoSansThai-Regular.ttf 1000 ltr น้ำที่ป่าใหญ่
noto/NotoSansKhmer-Regular.ttf 1000 ltr សួស្តីព្រឹក
wqy/wqy-microhei.ttc 2048 ltr 你好，世界
END
finish

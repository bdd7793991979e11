/* Where the letters are on the standard non-Latin keyboard layouts. */
#include <wchar.h>

#include "term/key.h"
#include "util/alloc.h"
#include "util/text.h"

static const char *const US_KEYS[2] = {"`qwertyuiop[]asdfghjkl;'zxcvbnm,./",
                                       "~QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>?"};

/* `keys` follows US_KEYS, without Shift and with it; a space is a key with no letter. Combining
 * marks and right-to-left letters are escaped so that editors show them in order. */
typedef struct {
    const char *locale;
    const wchar_t *keys[2];
} KeyboardLayout;

static const KeyboardLayout LAYOUTS[] = {
    {"ru_", /* Russian */
     {L"ёйцукенгшщзхъфывапролджэячсмитьбю", L"ЁЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ"}},
    {"uk_", /* Ukrainian */
     {L" йцукенгшщзхїфівапролджєячсмитьбю", L" ЙЦУКЕНГШЩЗХЇФІВАПРОЛДЖЄЯЧСМИТЬБЮ"}},
    {"be_", /* Belarusian */
     {L"ёйцукенгшўзх фывапролджэячсмітьбю", L"ЁЙЦУКЕНГШЎЗХ ФЫВАПРОЛДЖЭЯЧСМІТЬБЮ"}},
    {"sr_", /* Serbian */
     {L" љњертзуиопшђасдфгхјклчћжџцвбнм", L" ЉЊЕРТЗУИОПШЂАСДФГХЈКЛЧЋЖЏЦВБНМ"}},
    {"mk_", /* Macedonian */
     {L" љњертѕуиопшѓасдфгхјклчќзџцвбнм", L" ЉЊЕРТЅУИОПШЃАСДФГХЈКЛЧЌЗЏЦВБНМ"}},
    {"bg_", /* Bulgarian */
     {L"  уеишщксдзц ьяаожгтнвмчюйъэфхпрлб", L" ыУЕИШЩКСДЗЦ ѝЯАОЖГТНВМЧЮЙЪЭФХПРЛБ"}},
    {"el_", /* Greek */
     {L"  ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ", L"  ΣΕΡΤΥΘΙΟΠ  ΑΣΔΦΓΗΞΚΛ  ΖΧΨΩΒΝΜ"}},
    {"ka_", /* Georgian */
     {L" ქწერტყუიოპ  ასდფგჰჯკლ  ზხცვბნმ", L"  ჭ ღთ        შ    ჟ    ძ ჩ"}},
    {"he_", /* Hebrew */
     {L"   \u05e7\u05e8\u05d0\u05d8\u05d5\u05df\u05dd\u05e4  \u05e9\u05d3\u05d2\u05db\u05e2"
      L"\u05d9\u05d7\u05dc\u05da\u05e3 \u05d6\u05e1\u05d1\u05d4\u05e0\u05de\u05e6\u05ea"
      L"\u05e5",
      L""}},
    {"ar_", /* Arabic */
     {L"\u0630\u0636\u0635\u062b\u0642\u0641\u063a\u0639\u0647\u062e\u062d\u062c\u062f\u0634"
      L"\u0633\u064a\u0628\u0644\u0627\u062a\u0646\u0645\u0643\u0637\u0626\u0621\u0624\u0631"
      L"\ufefb\u0649\u0629\u0648\u0632\u0638",
      L"\u0651\u064e\u064b\u064f\u064c\ufef9\u0625      \u0650\u064d  \ufef7\u0623\u0640    "
      L" \u0652  \ufef5\u0622   \u061f"}},
    {"fa_", /* Persian */
     {L" \u0636\u0635\u062b\u0642\u0641\u063a\u0639\u0647\u062e\u062d\u062c\u0686\u0634"
      L"\u0633\u06cc\u0628\u0644\u0627\u062a\u0646\u0645\u06a9\u06af\u0638\u0637\u0632\u0631"
      L"\u0630\u062f\u067e\u0648",
      L" \u0652\u064c\u064d\u064b\u064f\u0650\u064e\u0651    \u0624\u0626\u064a\u0625\u0623"
      L"\u0622\u0629    \u0643\u0653\u0698\u0670 \u0654\u0621  \u061f"}},
    {"th_", /* Thai Kedmanee */
     {L" ๆไำพะ\u0e31\u0e35รนยบลฟหกดเ\u0e49\u0e48าสวงผปแอ\u0e34\u0e37ทมใฝ",
      L"   ฎฑธ\u0e4d\u0e4aณฯญฐ ฤฆฏโฌ\u0e47\u0e4bษศซ   ฉฮ\u0e3a\u0e4c ฒฬฦ"}},
    {"hi_", /* Devanagari InScript */
     {L"\u094a\u094c\u0948\u093e\u0940\u0942बहगदजड\u093c\u094b\u0947\u094d\u093f\u0941परकतचट"
      L"\u0946\u0902मनवलस  य",
      L"ऒऔऐआईऊभङघधझढञओएअइउफऱखथछठऎ\u0901णऩऴळशष य़"}},
    {"ko_", /* Korean two-set */
     {L" ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ  ㅁㄴㅇㄹㅎㅗㅓㅏㅣ  ㅋㅌㅊㅍㅠㅜㅡ", L" ㅃㅉㄸㄲㅆ   ㅒㅖ"}},
};

static Key find_letter(const KeyboardLayout *layout, Key letter)
{
    for (int shift = 0; shift < 2; shift++) {
        const wchar_t *found = wcschr(layout->keys[shift], (wchar_t)letter);
        if (found)
            return (Key)US_KEYS[shift][found - layout->keys[shift]];
    }
    return K_NONE;
}

Key key_in_latin(Key key, const char *locale)
{
    enum { FULLWIDTH_FIRST = 0xFF01, FULLWIDTH_LAST = 0xFF5E }; /* from CJK input methods */
    if (key <= '~' || !key_is_character(key))
        return key;
    if (key >= FULLWIDTH_FIRST && key <= FULLWIDTH_LAST)
        return key - FULLWIDTH_FIRST + '!';
    Key latin = K_NONE;
    for (int i = 0; i < COUNT_OF(LAYOUTS); i++) {
        Key found = find_letter(&LAYOUTS[i], key);
        if (found && (!latin || text_starts_with(locale, LAYOUTS[i].locale)))
            latin = found;
    }
    return latin ? latin : key;
}

#include "tests/ui/key_cases.h"

#include "model/base/memory.h"

/* Its rows are Bowl<int>::stir, exp, rise, knead, sys_write, Bowl<float>::stir, deliver, main and
 * bake. Its stacks are listed in tests/program/option_cases.c. */
#define BAKERY "bakery/script.txt"
#define TREE BAKERY " --view=tree"
#define FLAME BAKERY " --view=flame"
#define TO_KNEAD "Down Down Down "
/* f01 calls f02, and so on to f60; each costs less than the one before. */
#define TALL "bakery/tall.folded"
#define LONG_NAME "bakery/long-name.folded"
/* See tests/parsers/test_recording.c. */
#define RECORDING "recording/bakery.txt --view=timeline"
/* See tests/ui/test_finding_screens.c. */
#define FINDINGS "recording/mill.txt"
#define TRY "try it without the #include; else zoom as usual"
#define MILL "source/script.txt"
#define SOURCE MILL " --annotate=mill"
/* See tests/support/kiln.h. */
#define KILN "--symfs=kiln kiln/kiln.data"
#define MIX KILN " --annotate=mix --disassemble"
#define FIRE KILN " --annotate=fire --disassemble"
#define TO_JUMP "End Up Up "

/* The line under the view spells out the cursor's row. */
#define ON(name) "\n " name " · "

// clang-format off
static const KeyCase CASES[] = {
    {"Up | Up k", "the box above", FLAME, "Down Down", ON("knead")},
    {"Up | Up k", "the box above", FLAME, "Down Down", "cursor: knead 50.00%"},
    {"Down | Down j", "the widest box below", FLAME, "", ON("knead")},
    {"Down | Down j", "the widest box below", FLAME, "Down", ON("Bowl<int>::stir")},
    {"Left | Left h", "the box to the left", FLAME, "Down Right Right", ON("bake")},
    {"Right | Right l", "the box to the right", FLAME, "Down", ON("bake")},
    {"PgUp | PgUp Ctrl-U", "a page up", TALL " --view=flame", "PgDn PgDn Down", ON("f22")},
    {"PgDn Space End * | PgDn Space End * Ctrl-D", "a page down the widest boxes", TALL " --view=flame", "", ON("f21")},
    {"Home", "the top", TALL " --view=flame", "PgDn PgDn", ON("f01")},
    {"Enter", "zoom in; again for the flat view", FLAME, "Down Right", "zoomed in", "knead"},
    {"Enter", "zoom in; again for the flat view", FLAME, "Down Enter", "[1 Flat]"},
    {"Backspace", "the previous zoom", FLAME, "Down Right Enter Down Enter", "Esc zooms out)\n main 97.00%\n bake 32.00%\n exp 20.00% sys_write"},
    {"Backspace", "the previous zoom", FLAME, "Down Enter Down", "bake 32.00%"},
    {"Esc", "zoom out fully", FLAME, "Down Right Enter Down Enter", "knead"},
    {"Esc", "zoom out fully", FLAME, "Down Right Enter Down Enter", "[4 Flame] 6 Timeline M [cycles] page-faults\n all\n", "zoomed in"},

    {"Enter", "go to the function that the line calls", SOURCE, "", "flour += i * i;"},
    {"H", "the hottest line", SOURCE, "Tab Tab", "cursor: 13\n"},
    {"H", "the hottest line", SOURCE, "Tab", "cursor: 13\n"},
    {"Tab", "the next hottest line", SOURCE, "", "cursor: 14\n"},
    {"Tab", "the next hottest line", SOURCE, "Tab", "cursor: 11\n"},
    {"Shift-Tab", "the previous one", SOURCE, "Tab Tab", "cursor: 14\n"},
    {"t", TRY, FINDINGS " --group=include --annotate=src/common.h", "", "without <regex> at src/common.h:2"},
    {"Esc", "leave the source", MILL, "a", "[1 Flat]", "flour"},
    {"Esc", "leave the source", MILL, "2 a", "[2 Tree]"},
    {"q", "the same, even with a filter", MILL, "a / i Enter", "[1 Flat]", "flour"},
    {"a s", "the instructions, with cost for each", MIX, "a H", "cursor: 400206:\n"},

    {"Enter", "follow the jump, call or return", FIRE, TO_JUMP, "cursor: 400260:\n"},
    {"Enter", "follow the jump, call or return", FIRE, "", "pot += pot % 977 + 1;"},
    {"Enter", "follow the jump, call or return", FIRE, "End", "[1 Flat]"},
    {"H", "the hottest instruction", MIX, "Tab Tab", "cursor: 4001f1:\n"},
    {"Tab", "the next hottest", MIX, "", "cursor: 400206:\n"},
    {"Shift-Tab", "the previous one", MIX, "Tab Tab", "cursor: 400206:\n"},
    {"a", "the source, with cost for each line", MIX, "Tab", "cursor: 14\n"},
    {"s", "hide the source lines, or show them", FIRE, "", NULL, "result = glaze(result);"},
    {"j | A", "hide the jump's arrow, or show it", FIRE, TO_JUMP, "↑ jne", "┌→"},
    {"J", "count the jumps to each instruction", FIRE, "", " 1 400260:"},
    {"k | B", "each instruction's file and line", MIX, "", "mov %rdx,%rsi clay.h:2\n"},
    {"o", "objdump's own text, or the simpler one", FIRE, "Up", "400160 <glaze>"},
    {"p", "percentages of the function or of the whole", MIX, "", "21.50%", "16.67%"},
    {"t", "percentages or amounts", MIX, "Tab", "46.1 ms"},
    {"Esc", "leave the instructions", FIRE, TO_JUMP "Enter", "[1 Flat]"},
    {"q", "the same, even with a filter", FIRE, "/ m Enter", "[1 Flat]"},
    {"U", "unfold inlined functions, or fold them", KILN, "", "wedge (inlined)", "(38% inlined)"},
    {"U", "unfold inlined functions, or fold them", BAKERY, "", "found only in perf.data"},

    {"6", "timeline: when each process and thread ran", BAKERY, "", "oven (100/102)"},
    {"6", "timeline: when each process and thread ran", FINDINGS, "", "[Timeline]"},
    {"t", "keep the row's process or thread, or stop that", BAKERY " --view=timeline", "End", "process courier (200): 3.00%"},

    {"]", "next tab", "build", "", "[Headers]"},
    {"]", "next tab", "build", "]", "[Templates]"},
    {"[", "previous tab", "build", "] ] ]", "[Templates]"},
    {"[", "previous tab", "build", "] ]", "[Headers]"},
    {"Enter", "show the unit alone, or open the row", "build", "Down", "unit src/main.cpp", "lex.cpp"},
    {"Enter", "show the unit alone, or open the row", FINDINGS " --group=target", "", "[Units]", "(no known target)"},
    {"t", TRY, FINDINGS " --group=include", "", "cd /w && cc1plus src/a.cpp"},
    {"t", TRY, "build --group=header", "", "unit src/lex.cpp"},

    {"Enter", "show the evidence", FINDINGS, "", "[Headers]"},
    {"Enter", "show the evidence", FINDINGS, "Down", "cursor: src/d.cpp\n"},
    {"t", "try the build without the #include", FINDINGS, "Down Down", "Enter runs these commands"},
    {"v", "open the place in your editor", FINDINGS, "Down Down", "Cannot find src/common.h"},
    {"y", "copy the findings as Markdown", FINDINGS, "", "Remove #include `<regex>` from `src/common.h:2`"},

    {"z", "zoom in on the row; every view keeps the range", RECORDING, "", "time 2.5 to 7.5 s"},
    {"z", "zoom in on the row; every view keeps the range", RECORDING, "Down Down", "time 5 to 10 s", "oven"},
    {"Z", "zoom out", RECORDING " --time=4,6", "", "time 3 to 7 s"},
    {"Z", "zoom out", RECORDING " --time=1,7", "", "link bakery", "time 1"},
    {"<", "an earlier range", RECORDING " --time=4,8", "", "time 3 to 7 s"},
    {">", "a later range", RECORDING " --time=4,8", "", "time 5 to 9 s"},
    {"Enter", "keep the time in which the row ran", RECORDING, "End", "time 3 to 3.1 s"},

    {"Up | Up k", "previous row", BAKERY, TO_KNEAD, ON("rise")},
    {"Down | Down j", "next row", BAKERY, "", ON("exp")},
    {"Down | Down j", "next row", TALL, "", ON("f02")},
    {"PgUp | PgUp Ctrl-U", "previous page", TALL, "End", ON("f48")},
    {"PgDn Space | PgDn Space Ctrl-D", "next page", TALL, "", ON("f13")},
    {"Home", "first row", TALL, "End", ON("f01")},
    {"Home", "first row", BAKERY " --sort=name", "End", ON("Bowl<float>::stir")},
    {"End", "last row", TALL, "", ON("f60")},
    {"End", "last row", BAKERY, "", ON("bake")},
    {"Left | Left h", "collapse, or scroll names back", TREE, "Home", "▸ main", "knead"},
    {"Left | Left h", "collapse, or scroll names back", LONG_NAME, "V Right", "cursor: bakery::kitchen"},
    {"Right | Right l", "expand, or scroll long names", TREE, "C Home", "▸ knead"},
    {"Right | Right l", "expand, or scroll long names", LONG_NAME, "V", "cursor: :Mixer<"},
    {"Enter", "go to the row's function, or into the group", BAKERY, "Down Tab", ON("bake via main")},
    {"Enter", "go to the row's function, or into the group", BAKERY " --group=module", "Down", ON("exp"), "van"},
    {"Backspace", "go back", BAKERY, "Down Tab Enter", ON("exp via bake")},
    {"Tab", "next pane", BAKERY, TO_KNEAD, ON("knead via main")},
    {"Tab", "next pane", BAKERY, TO_KNEAD "Tab", "cursor: Bowl<int>::stir"},
    {"Shift-Tab", "previous pane", BAKERY, TO_KNEAD "Tab Tab", ON("knead via main")},
    {"Shift-Tab", "previous pane", BAKERY, TO_KNEAD, "cursor: Bowl<int>::stir"},

    {"1", "flat profile, with callers and callees", TREE, "", "[1 Flat]"},
    {"1", "flat profile, with callers and callees", BAKERY, "3 4", "[1 Flat]"},
    {"1", "flat profile, with callers and callees", BAKERY " --group=module --view=tree", "", "4 modules\n [1 Flat]"},
    {"2", "call tree", BAKERY, "", "▾ main"},
    {"3", "cost by file and line", BAKERY, "", "[3 Locations]"},
    {"4", "flame graph", BAKERY, "", "[4 Flame]"},
    {"5", "build: units, headers, templates and phases", "build --view=flat", "", "[Units]"},
    {"I", "invert the tree", TREE, "", "▾ exp"},
    {"a", "source, with cost for each line", MILL, "", "flour += i * i;"},
    {"v", "open the source in your editor", MILL, "", "/source/mill/mill.c:6\n"},

    {"+", "expand or collapse one level", TREE, "C Home", "▸ knead"},
    {"+", "expand or collapse one level", TREE, "Home", "▸ main"},
    {"e", "expand everything below the row", TREE, "C Home", "sys_write"},
    {"e", "expand everything below the row", TREE, "C Home + Down Down", "stir bowl.h\n 15.00% 0.00% └▸ rise"},
    {"c", "collapse everything below the row", TREE, "E Home", "▸ knead dough.c\n 32.00% 0.00% ├▸ bake", .after = "+"},
    {"c", "collapse everything below the row", TREE, "Home Down", "▸ knead"},
    {"E", "expand all", TREE, "C End", "│└─ Bowl<float>::stir bowl.h\n 15.00% 0.00% └▾ rise"},
    {"C", "collapse all", TREE, "End", "▸ main"},
    {"*", "expand the hot path", TREE, "C Home", "stir bowl.h\n 32.00% 0.00% ├▸ bake"},
    {"*", "expand the hot path", TREE, "C Home + Down Down", "stir bowl.h\n 15.00% 0.00% └▸ rise"},

    {"/", "filter by a pattern, as you type", BAKERY, "", "/ris: 1 row, self 15.00%", .after = "r i s"},
    {"n", "next match", TREE " --filter=stir", "Home", ON("Bowl<int>::stir")},
    {"n", "next match", TREE " --filter=stir", "Home n", ON("Bowl<float>::stir")},
    {"N", "previous match", TREE " --filter=stir", "Home", ON("Bowl<float>::stir")},
    {"N", "previous match", TREE " --filter=stir", "End", ON("Bowl<int>::stir")},
    {"d", "zoom into the row's module, or out", BAKERY, "Down", "libm.so: 20.00%", "knead"},
    {"d", "zoom into the row's module, or out", BAKERY, "Down d", "knead"},
    {"t", "zoom into the row's thread, or out", BAKERY, "Down", "thread oven: 32.00%", "knead"},
    {"t", "zoom into the row's thread, or out", BAKERY, "Down t", "knead"},
    {"t", "zoom into the row's thread, or out", BAKERY " --group=process", "Down", "process courier (200): 3.00%", "baker"},
    {"k | K", "zoom into the kernel, or out", BAKERY, "", ON("sys_write"), "knead"},
    {"k | K", "zoom into the kernel, or out", BAKERY " --kernel", "", "knead"},
    {"Esc", "drop the newest zoom or filter", BAKERY " --thread=oven --kernel", "", "thread oven: 32.00%"},
    {"Esc", "drop the newest zoom or filter", BAKERY " --filter=rise", "", "knead"},
    {"L", "leave out rows under a percentage", BAKERY, "", "7.00% oven sys_write [kernel.kallsyms]\n\n", .after = "6 Enter"},
    {"L", "leave out rows under a percentage", BAKERY, "", "20.00% oven exp libm.so\n\n", .after = "1 6 Enter"},

    {"f", "focus: keep only what passes through the row", BAKERY, TO_KNEAD, "0.00% 0 50.00% main", "rise"},
    {"x", "ignore: drop what passes through the row", BAKERY, TO_KNEAD, "0.00% 47.00% several main", "Bowl<int>"},
    {"X", "hide: give the row's cost to its callers", BAKERY, TO_KNEAD, "10.00% 97.00% baker+ main"},
    {"r", "fold direct recursion, or unfold it", TREE, "", "stir bowl.h\n 15.00% 15.00% └─ rise"},
    {"r", "fold direct recursion, or unfold it", TREE " --fold-recursion", "", "15.00% 0.00% └▾ rise"},
    {"S", "hide system headers, or show them", "build --group=header", "", .hides = "regex"},
    {"S", "hide system headers, or show them", "build --group=header --hide-system-headers", "", "regex"},
    {"D", "list only the headers that your code includes", FINDINGS " --group=header", "", .hides = "bits/regex.h"},
    {"W", "show a recording's wrappers, or fold them", RECORDING, "", "sh: cd"},
    {"W", "show a recording's wrappers, or fold them", RECORDING " --wrappers --view=flat", "", .hides = "cc1plus"},
    {":", "transform by a pattern, or keep a time range", BAKERY, "", "0.00% 0 15.00% main", .after = "f o c u s Space r i s e Enter"},
    {":", "transform by a pattern, or keep a time range", BAKERY, "", "0.00% 0 25.00% main", .after = "t i m e Space 1 , 3 Enter"},
    {":", "transform by a pattern, or keep a time range", BAKERY " --time=1,3", "", "0.00% 0 40.00% main", .after = "t i m e Space , 1 Enter"},
    {":", "transform by a pattern, or keep a time range", BAKERY, "", "pid 200: 3.00%", "knead", .after = "p i d Space 2 0 0 Enter"},
    {":", "transform by a pattern, or keep a time range", BAKERY, "", "0.00% 0 32.00% main", .after = "t i d Space 1 0 2 Enter"},
    {"u", "undo", BAKERY, "X", "40.00% baker Bowl<int>::stir"},
    {"u", "undo", BAKERY, "g m", "9 functions"},

    {"g", "group by file, module, class and more", BAKERY, "", "70.00% 97.00% baker+ bakery", .after = "m"},
    {"g", "group by file, module, class and more", BAKERY, "", "97.00% 970 baker (100) 0.000 to 8.000 s", .after = "P"},
    {"g", "group by file, module, class and more", BAKERY, "", "32.00% 320 oven (100/102)", .after = "T"},
    {"s", "sort", BAKERY, "", "Function\n 0.00% 97.00% several main", .after = "t"},
    {"s", "sort", RECORDING, "", "grep (exit 1)\n 3.00 s 1.20 s 200 MiB", .after = "b"},
    {"M", "choose the metric or event", BAKERY, "", "70.00% 7 70.00% oven bake", .after = "2"},
    {"T", "choose a thread or a process", BAKERY, "", "thread oven: 32.00%", .after = "3"},
    {"T", "choose a thread or a process", BAKERY, "", "process baker (100): 97.00%", "deliver", .after = "5"},
    {"%", "percentages or amounts", BAKERY, "", " 100 500 baker knead"},
    {"%", "percentages or amounts", "--base=bakery/before.folded bakery/after.folded", "", "-23.3pt"},
    {"F", "percentages of the selection or of the whole", BAKERY " --focus=knead", "", "80.00%"},
    {"H", "show or hide column headers", BAKERY, "", "page-faults\n 40.00% 40.00% baker Bowl<int>::stir", "Self▾"},
    {"V", "full or shortened names", LONG_NAME, "", "cursor: bakery::kitchen::Mixer<bakery::Flour"},

    {"m", "menu for this row", BAKERY, TO_KNEAD, "┌ knead "},
    {"O", "copy the command of a recorded step", RECORDING " --view=tree", "End", "effect: copy cd /w && grep -q yeast recipe"},
    {"o", "the row's lines in the report, or its command", "recording/bakery.txt --group=unit", "Down", "command gcc -c src/oven.c"},
    {"o", "the row's lines in the report, or its command", "gprof/gnu.txt", "", "6 63.74 0.07 0.07 5 14.02 14.02 work"},
    {"i", "what the file says about itself, and notes", "pprof/go-cpu.pb.gz", "", "duration 430 ms"},
    {"w", "dismiss the warnings, or show them", "bakery/cut.folded", "", "1 warning (w)", "! The file is cut off"},
    {"w", "dismiss the warnings, or show them", "bakery/cut.folded", "w", "! The file is cut off"},
    {"w", "dismiss the warnings, or show them", BAKERY, "", "There are no warnings."},
    {"P", "print the view to a new file", BAKERY, "", "effect: save # script.txt | perf-script"},
    {"y", "copy the view as Markdown", BAKERY, "", "effect: copy `script.txt | perf-script"},
    {"Y", "copy the command that shows this view", BAKERY, "2", "effect: copy proftui --view=tree " BAKERY},
    {"Ctrl-L", "repaint the screen", BAKERY, "", "effect: repaint"},
    {"? h F1 | ? F1", "this help", BAKERY, "", "previous row"},
    {"q", "close what is open, else quit", BAKERY, "", "effect: quit"},
    {"q", "close what is open, else quit", BAKERY, "?", "q quit\ncursor: Bowl<int>::stir\neffect: none"},
};
// clang-format on

const KeyCase *key_case_at(size_t index) {
    return index < COUNT_OF(CASES) ? &CASES[index] : NULL;
}

#include "tests/program/option_cases.h"

#include "model/base/memory.h"

/* Its 1,000 cycles, by thread:
 *   baker 100/101    main knead 100, main knead Bowl<int>::stir 400, main rise rise 150
 *   oven 100/102     main bake Bowl<float>::stir 50, main bake exp 200, main bake sys_write 70
 *   courier 200/200  deliver 30
 * The samples are in that order, one second apart. */
#define BAKERY "bakery/script.txt "
#define RECORDING "recording/bakery.txt "
#define MILL "recording/mill.txt "
#define KILN "--symfs=kiln kiln/kiln.data "
#define GREW "--base bakery/before.folded bakery/after.folded "

#define BY_SELF "[Bowl<int>::stir 400/400, exp 200/200, rise 150/150, knead 100/500, "
#define BY_TOTAL "[main 0/970, knead 100/500, Bowl<int>::stir 400/400, bake 0/320, "
#define BY_NAME "deliver 30/30, exp 200/200, knead 100/500, main 0/970, rise 150/150, "
#define BY_LINE "[/src/lib/bowl.h:5 450/450, "
#define BY_FILE "[/src/lib/bowl.h 450/450, /src/app/dough.c 250/650, "
#define BY_MODULE "[bakery 700/970, libm.so 200/200, [kernel.kallsyms] 70/70, van 30/30]"
#define BY_THREAD "[baker 650/650, oven 320/320, courier 30/30]"
#define BY_PROCESS "[baker (100) 970/970, courier (200) 30/30]"
#define BY_TASK "[baker (100/101) 650/650, oven (100/102) 320/320, courier (200/200) 30/30]"
/* The colour of a heavy row, in a report and on a screen. */
#define RED "\x1b[31m"
#define HOT "\x1b[38;5;167m"

// clang-format off
static const OptionCase CASES[] = {
    {"--save=/dev/full -- true", "record", PRINTED, "cannot write all of /dev/full"},
    {"-o /dev/full -- true", "record", PRINTED, "cannot write all of /dev/full"},
    /* test_record_unharmed.c has this one on a terminal. */
    {"--no-open -- echo ran", "record -o /dev/null", PRINTED, "ran\nexit 0"},
    /* test_compilers.c shows that it leaves a compiler alone. */
    {"--processes-only -- echo ran", "record -o /dev/null", PRINTED, "ran\nexit 0"},

    {"--input=bakery/after.folded", "bakery/before.folded", ROWS, "[knead 1100/1100, rise 500/500, "},
    {"-i bakery/after.folded", "bakery/before.folded", ROWS, "[knead 1100/1100, rise 500/500, "},
    {"--format=folded", "gprof/gnu.txt", PRINTED, "read as folded, it holds no samples"},
    {"--format=perf-script", BAKERY "--format=pprof", PRINTED, "| perf-script | 1,000 cycles"},
    {"--jobs=1", "build --jobs=2", THREADS, "threads started: 0\n"},
    {"-j 2", "build --jobs=1", THREADS, "threads started: 1\n"},
    {"--list-formats", BAKERY, PRINTED, "\nfolded: folded stacks"},

    {"--stdio", BAKERY, SCREEN, "# bakery/script.txt | perf-script", "[1 Flat]"},
    {"--output=text", BAKERY "--output=csv", PRINTED, "\n 10.00% 100 50.00% 500 baker knead "},
    {"--output=json", BAKERY, PRINTED, "{\"name\": \"knead\", \"symbol\": \"knead\", "},
    {"--output=csv", BAKERY, PRINTED, "\"/src/app/dough.c\",,100,10,500,50,"},
    {"--output=markdown", BAKERY, PRINTED, "\n| 10.00% | 100 | 50.00% | 500 | `baker` | `knead` |"},
    {"--output=folded", BAKERY, PRINTED, "\nmain;bake;exp 200\n"},
    {"--output=pprof | proftui --callers exp", BAKERY, PRINTED, "| pprof | 1,000 cycles"},
    {"--output=trace", "build", PRINTED, "\"name\": \"app\", \"ts\": 1000000, \"dur\": 200000,"},
    {"--output=recording | proftui", "build", PRINTED, "# standard input | 2 units"},
    {"--view=flat", BAKERY "--view=tree", ROWS, BY_SELF},
    {"--view=tree", BAKERY, ROWS, "[main 0/970 (knead 100/500 (Bowl<int>::stir 400/400), bake 0/320 ("},
    {"--view=tree", BAKERY, SCREEN, "[2 Tree]"},
    {"--view=inverted", BAKERY, ROWS, "[Bowl<int>::stir 400/400 (knead "},
    {"--view=inverted", BAKERY, SCREEN, "[2 Tree, inverted]"},
    {"--view=locations", BAKERY, ROWS, "[/src/lib/bowl.h 450/450 (/src/lib/bowl.h:5 450/450 ("},
    {"--view=flame", BAKERY, SCREEN, "main 97.00%"},
    {"--view=flame", BAKERY, SCREEN, "[4 Flame]"},
    {"--view=inverted-flame", BAKERY, SCREEN, "\n Bowl<int>::stir 40.00% exp 20.00% rise"},
    {"--view=inverted-flame", BAKERY, SCREEN, "[4 Flame, inverted]"},
    {"--view=build", "build", ROWS, "[src/lex.cpp 1/1 (front end -/0.7, back end -/0.29, "},
    {"--view=timeline", "build", ROWS, "[src/lex.cpp.o 0.75/1, src/main.cpp.o 0.25/0.5, app 0.2/0.2]"},
    {"--view=findings", MILL, ROWS, "[Precompile <regex>, <sstream> and \"util.h\" -/1.86, "},
    {"--chains=src/util.h", MILL "--group=header", ROWS, "[src/common.h -/0.28]"},
    /* test_trial.c runs some. */
    {"--try=common.h:9", MILL, PRINTED, "common.h:9 is no #include that the build followed"},
    {"--callers=knead", BAKERY, ROWS, "[main 100/500]"},
    {"--callees=knead", BAKERY, ROWS, "[Bowl<int>::stir 400/400]"},
    {"--annotate=knead", BAKERY, ROWS, "dough.c:20 0/400 (Bowl<int>::stir -/400), /src/app/dough.c:21 100/100]"},

    {"--group=function", BAKERY "--group=file", ROWS, BY_SELF},
    {"--group=line", BAKERY, ROWS, BY_LINE},
    {"--group=file", BAKERY, ROWS, BY_FILE},
    {"--group=dir", BAKERY, ROWS, "[/src/lib 450/450, /src/app 250/970, "},
    {"--group=module", BAKERY, ROWS, BY_MODULE},
    {"--group=class", BAKERY, ROWS, "Bowl<int> 400/400, Bowl<float> 50/50"},
    {"--group=template", BAKERY, ROWS, "[Bowl<>::stir 450/450, exp 200/200, "},
    {"--group=process", BAKERY, ROWS, BY_PROCESS},
    {"--group=task", BAKERY, ROWS, BY_TASK},
    {"--group=thread", BAKERY, ROWS, BY_THREAD},
    {"--group=program", BAKERY, ROWS, "[baker 970/970, courier 30/30]"},
    {"--group=program", RECORDING, ROWS, "[cc1plus 6/6, cc1 2.9/2.9, ld 1.1/1.1, "},
    {"--group=unit", "build", ROWS, "[src/lex.cpp 1/1, src/main.cpp 0.5/0.5]"},
    {"--group=header", "build", ROWS, "[/usr/include/c++/12/regex 0.5/0.5, /app/common.h 0.15/0.5, "},
    {"--group=target", MILL, ROWS, "[mill 3/3, "},
    {"--group=source-dir", "build", ROWS, "[src 1.5/1.5]"},
    {"--group=include", MILL, ROWS, "[src/common.h:2 -/1.2, "},
    {"--group=instance", MILL, ROWS, "[std::vector 0.32/0.32, std::map::at 0.24/0.24, "},
    {"--group=pass", MILL, ROWS, "pass ira 3.9/3.9"},
    {"--group=phase", "build", ROWS, "InstantiateClass 0.22/0.22, OptFunction 0.2/0.2"},
    {"--group=optimised", "build", ROWS, "[lex(int) 0.2/0.2, "},
    {"--group-by='<(.*)>'", BAKERY, ROWS, " int 400/400, float 50/50"},
    {"--filter='knead|main'", BAKERY, ROWS, "[knead 100/500, main 0/970]"},
    {"--metric=page-faults", BAKERY, ROWS, "[bake 7/7, knead 3/3, main 0/10]"},
    {"--thread='^ov'", BAKERY, ROWS, "[exp 200/200, sys_write 70/70, Bowl<float>::stir 50/50, "},
    {"--thread='^bake'", BAKERY, ROWS, "rise 150/150, knead 100/500, main 0/650]"},
    {"--kernel", BAKERY, ROWS, "[sys_write 70/70]"},
    {"--time=1,3", BAKERY, ROWS, "[rise 150/150, knead 100/100, main 0/250]"},
    {"--time=60%-100%", BAKERY "--group=thread", ROWS, "[oven 70/70, courier 30/30]"},
    {"--sort=self", BAKERY "--sort=name", ROWS, BY_SELF},
    {"--sort=total", BAKERY, ROWS, BY_TOTAL},
    {"--sort=calls", "gprof/gnu.txt", ROWS, "[work 0.07/0.07, even 0/0.06, odd 0/0, work 0.04/0.04, "},
    {"--sort=memory", RECORDING, ROWS, "[src/dough.cpp 6.5/6.5, link bakery 1.2/1.2, "},
    {"--sort=rebuild", "build --group=header --sort=name --top=2", ROWS, .hides = "pattern.h"},
    {"--sort=units", MILL "--group=include --sort=name --top=1", ROWS, "[src/common.h:"},
    {"--sort=front", MILL "--group=unit --sort=name", ROWS, "[src/d.cpp 3.7/3.7, src/a.cpp"},
    {"--sort=back", MILL "--group=unit --sort=name", ROWS, "[src/d.cpp 3.7/3.7, src/a.cpp"},
    {"--sort=start", "ninja/two-builds.txt --view=timeline", ROWS, "[table.h 0.098/0.098, src/a.o "},
    {"--sort=name", BAKERY, ROWS, BY_NAME},
    {"-s total", BAKERY, ROWS, BY_TOTAL},
    {"--reverse", BAKERY "--group=thread", ROWS, "[courier 30/30, oven 320/320, baker 650/650]"},
    {"--top=2", BAKERY, ROWS, "[Bowl<int>::stir 400/400, exp 200/200]"},
    {"--percent-limit=12", BAKERY, ROWS, "[Bowl<int>::stir 400/400, exp 200/200, rise 150/150]"},
    {"--percentage=relative", BAKERY "--focus=knead", PRINTED, " 80.00% 400 80.00% 400 Bowl"},
    {"--percentage=absolute", BAKERY "--focus=knead --percentage=relative", PRINTED, " 40.00% 400 40.00% 400 Bowl"},
    {"--amounts", BAKERY, PRINTED, "\n 100 10.00% 500 50.00% baker knead"},

    {"--focus=knead", BAKERY, ROWS, "[Bowl<int>::stir 400/400, knead 100/500, main 0/500]"},
    {"--ignore='knead|bake$'", BAKERY, ROWS, "[rise 150/150, deliver 30/30, main 0/150]"},
    {"--hide=stir", BAKERY, ROWS, "[knead 500/500, exp 200/200, rise 150/150, sys_write 70/70, bake 50/320, "},
    {"--fold-recursion", BAKERY "--view=tree", ROWS, "70/70, Bowl<float>::stir 50/50), rise 150/150)"},
    {"--hide-system-headers", "build --group=header", ROWS, "/app/pattern.h 0.35/0.35", "regex"},
    {"--direct-headers", MILL "--group=header", ROWS, "/regex 1.6/1.6", "bits/regex.h"},
    {"--wrappers", RECORDING, ROWS, "[cc1plus 6/6, "},
    {"--row=focus:function:235f42a01f6600c3:knead", BAKERY, ROWS, "[Bowl<int>::stir 400/400, knead 100/500, main 0/500]"},

    {"--base=bakery/before.folded", "bakery/after.folded", PRINTED, "\n 100 400 +300 +300% +300 rise"},
    {"--earlier=1", "ninja/two-builds.txt", PRINTED, "900 ms 600 ms -300 ms -33% src/a.o"},
    {"--shares", GREW, PRINTED, "\n 83.33% 60.00% -23.3pt -28% -23.3pt knead"},
    {"--fail-above=66", GREW, PRINTED, "exit 3"},
    {"--fail-above=67", GREW "--fail-above=66", PRINTED, "exit 0"},

    {"--source-path=.", "--annotate grind - <source/script.txt", PRINTED, "flour += i * i;"},
    {"--map-path=/build/7f3a=source", "--annotate grind - <source/script.txt", PRINTED, "flour += i * i;"},
    {"--symfs=\"$ROOT\"", "bakery/one-sample.data", BINARY, "[knead 5/-]"},

    {"--children", BAKERY, ROWS, BY_TOTAL},
    {"--no-children", BAKERY "--children", ROWS, BY_SELF},
    {"--comms=baker,courier,ov", BAKERY, ROWS, "knead 100/500, deliver 30/30, main 0/650]"},
    {"-c courier", BAKERY, ROWS, "[deliver 30/30]"},
    {"--dsos=libm.so,van", BAKERY, ROWS, "[exp 200/200, deliver 30/30]"},
    {"-d libm.so", BAKERY, ROWS, "[exp 200/200]"},
    {"--symbols=rise,main,kne", BAKERY, ROWS, "[rise 150/150, main 0/970]"},
    {"-S knead", BAKERY, ROWS, "[knead 100/500]"},
    {"--sort=comm", BAKERY, ROWS, BY_THREAD},
    {"--sort=pid", BAKERY, ROWS, BY_PROCESS},
    {"--sort=tid", BAKERY, ROWS, BY_TASK},
    {"--pid=200,102", BAKERY, ROWS, "[deliver 30/30]"},
    {"--tid=100,102,200", BAKERY "--group=thread", ROWS, "[oven 320/320, courier 30/30]"},
    {"--sort=dso", BAKERY, ROWS, BY_MODULE},
    {"--sort=sym", BAKERY "--group=file", ROWS, BY_SELF},
    {"--sort=symbol", BAKERY "--group=file", ROWS, BY_SELF},
    {"--sort=srcfile", BAKERY, ROWS, BY_FILE},
    {"--sort=srcline", BAKERY, ROWS, BY_LINE},
    {"--sort=dso,comm", BAKERY, ROWS, BY_MODULE},

    {"--color=always", BAKERY, PRINTED, RED " 40.00%"},
    {"--color=never", BAKERY, SCREEN, .hides = HOT},
    {"--color=auto", BAKERY "--color=always", PRINTED, .hides = RED},
    {"--color=auto", BAKERY "--color=never", SCREEN, HOT},
    {"--inline", KILN, PRINTED, "wedge (inlined)", "(38% inlined)"},
    {"--inline", BAKERY, PRINTED, "Inlined functions are found only in perf.data"},
    {"--no-inline", KILN "--inline", PRINTED, "mix (38% inlined)", "wedge"},
    {"--disassemble", KILN "--annotate=mix", PRINTED, "16.67% 46.1 ms 4001f1: mov %rdx,%rsi\n"},
    {"--no-source", KILN "--annotate=mix --disassemble", PRINTED, NULL, "clay += clay % 1001;"},
    {"--show-nr-samples", BAKERY, PRINTED, " 500 1 baker knead "},
    {"-n", BAKERY "--view=tree", PRINTED, " 970 0.00% 0 6 main "},
    {"-n", "gprof/gnu.txt", PRINTED, "does not say how many samples each row has"},
    {"--call-graph", BAKERY, ROWS, "[main 0/970 (knead 100/500 ("},
    {"--call-graph=graph,40,caller", BAKERY, ROWS, "[main 0/970 (knead 100/500 (Bowl<int>::stir 400/400))]"},
    {"-g callee", BAKERY, ROWS, "[Bowl<int>::stir 400/400 (knead "},
    {"-g", BAKERY "--no-children", ROWS, "[Bowl<int>::stir 400/400 (knead "},
    {"-g none", BAKERY "-g", ROWS, BY_SELF},
    {"-g bakery/after.folded", "bakery/before.folded", ROWS, "(knead 1100/1100"},
    {"--inverted", BAKERY "--no-children -g", ROWS, "[main 0/970 (knead 100/500 ("},
    {"-G", BAKERY, ROWS, "[main 0/970 (knead 100/500 ("},
    {"--header", KILN, PRINTED, "\n# architecture: x86_64\n"},
    {"--header", KILN "--output=json", PRINTED, "{\"name\": \"architecture\", \"value\": \"x86_64\"}"},
    {"--tui", BAKERY "--stdio", SCREEN, "[1 Flat]", "# bakery/script.txt"},
    /* It does nothing, but the word that follows it is still an operand. */
    {"--force bakery/after.folded", "bakery/before.folded", ROWS, "[knead 1100/1100, "},
    {"-f bakery/after.folded", "bakery/before.folded", ROWS, "[knead 1100/1100, "},
    {"--sort=comm,dso", BAKERY "--sort=dso", PRINTED, "only the finest is used"},

    {"--ascii", BAKERY, SCREEN, "script.txt | perf-script", "─"},
    {"--keys=vi", BAKERY, SCREEN, "\n exp · self 200", .keys = "j"},
    {"--keys=perf", BAKERY "--keys=vi", SCREEN, "\n sys_write · self 70", .keys = "k"},
    {"--no-mouse", BAKERY, SCREEN, "mouse off"},
    {"--help", BAKERY, PRINTED, "Usage: proftui [OPTION]"},
    {"-h", BAKERY, PRINTED, "Usage: proftui [OPTION]"},
    {"--version", BAKERY, PRINTED, "proftui " PROFTUI_VERSION "\nexit 0"},
};
// clang-format on

const OptionCase *option_case_at(size_t index) {
    return index < COUNT_OF(CASES) ? &CASES[index] : NULL;
}

#include "parsers/formats/perf/data/chains.h"

#include "model/base/hash.h"

/* In a call chain, the highest values are markers: they give the mode of the addresses that
 * follow. */
#define CONTEXT_KERNEL ((uint64_t)-128)
#define CONTEXT_USER ((uint64_t)-512)
#define CONTEXT_LOWEST ((uint64_t)-4095)

enum { REACH_SHIFT = 3, RUN_LENGTH = 8, REMEMBERED_RUNS = 1 << 15 };

/* Deep chains repeat long runs of callers. Remembering where a run led saves three searches for
 * each of its addresses. The key holds all that the result depends on, and has no padding. */
typedef struct {
    uint64_t addresses[RUN_LENGTH];
    uint8_t kinds[RUN_LENGTH];
    uint64_t changes;
    uint32_t pid;
    StackId parent;
} RunKey;

struct Run {
    RunKey key;
    StackId stack; /* ROOT_STACK while unused */
};

static CpuMode mode_of_context(uint64_t context) {
    if (context == CONTEXT_KERNEL)
        return MODE_KERNEL;
    return context == CONTEXT_USER ? MODE_USER : MODE_OTHER;
}

/* Collects the chain's addresses and returns their count. The sampled address is always the
 * innermost. It replaces the chain's less precise first address, unless the chain omits the mode
 * that was sampled. */
static size_t gather(Chains *chains, const Chain *chain) {
    size_t entries = chain->entries.length / sizeof(uint64_t);
    ARRAY_RESERVE(chains->addresses, entries + 1);
    ARRAY_RESERVE(chains->kinds, entries + 1);
    uint64_t *addresses = chains->addresses.items;
    uint8_t *kinds = chains->kinds.items;
    uint8_t kind = (uint8_t)chain->mode;
    addresses[0] = chain->address;
    kinds[0] = kind;
    size_t count = 1;
    for (size_t i = 0; i < entries; i++) {
        uint64_t address = 0;
        memcpy(&address, chain->entries.start + i * sizeof address, sizeof address);
        if (address >= CONTEXT_LOWEST) {
            kind = (uint8_t)mode_of_context(address);
            continue;
        }
        if (count > 1 || kind != chain->mode) {
            addresses[count] = address;
            kinds[count++] = kind;
        }
        kind |= REACH_RETURN << REACH_SHIFT;
    }
    return count;
}

static const Mapping *find_mapping(Chains *chains, const Thread *process, CpuMode mode,
                                   uint64_t address) {
    static const Mapping UNMAPPED = {0};
    const Mapping *mapping = processes_find(chains->processes, process, mode, address);
    return mapping ? mapping : &UNMAPPED;
}

static void add_address(Chains *chains, uint64_t address, CpuMode mode, Reach reach) {
    ARRAY_PUSH(chains->addresses, address);
    ARRAY_PUSH(chains->kinds, (uint8_t)(mode | reach << REACH_SHIFT));
}

/* Adds the program's frames to the first `count` addresses, and returns how many there are then. A
 * stack whose outer part was not copied starts in unknown code, as it does in perf. */
static size_t unwind(Chains *chains, const Thread *process, const Chain *chain, size_t count) {
    /* The kernel may have followed frame pointers as well. */
    while (count > 1 && (chains->kinds.items[count - 1] & MISC_MODE_MASK) == MODE_USER)
        count--;
    chains->addresses.count = chains->kinds.count = count;
    MachineState state = *chain->user;
    /* Each call uses at least a word of the stack, so more frames than words means a loop. */
    size_t most = state.stack.length / sizeof(uint64_t);
    Unwound end = UNWIND_DONE;
    for (size_t depth = 0; end == UNWIND_DONE && depth <= most; depth++) {
        uint64_t address = state.registers[REGISTER_IP] - state.is_in_call;
        if (!state.registers[REGISTER_IP])
            break;
        const Mapping *mapping = find_mapping(chains, process, MODE_USER, address);
        Reach reach = state.is_in_call ? REACH_CALL : REACH_SAMPLED;
        end = binaries_unwind(chains->processes->binaries, mapping, address, &state);
        /* A signal handler returns to the start of its trampoline, which made no call. */
        address += reach == REACH_CALL && end == UNWIND_DONE && !state.is_in_call;
        if (depth || chain->mode != MODE_USER)
            add_address(chains, address, MODE_USER, reach);
    }
    if (end == UNWIND_LOST)
        add_address(chains, 0, MODE_OTHER, REACH_CALL);
    return chains->addresses.count;
}

/* Puts the addresses from `end - 1` down to `first` on the stack. */
static StackId extend(Chains *chains, const Thread *process, StackId stack, size_t first,
                      size_t end) {
    Processes *processes = chains->processes;
    for (size_t i = end; i-- > first;) {
        uint64_t address = chains->addresses.items[i];
        uint8_t kind = chains->kinds.items[i];
        const Mapping *mapping =
            find_mapping(chains, process, (CpuMode)(kind & MISC_MODE_MASK), address);
        FrameId frame =
            binaries_frame(processes->binaries, mapping, address, (Reach)(kind >> REACH_SHIFT));
        stack = builder_stack(processes->builder, stack, frame);
    }
    return stack;
}

static StackId extend_by_run(Chains *chains, const Thread *process, uint32_t pid, StackId parent,
                             size_t first) {
    RunKey key = {.changes = chains->processes->changes, .pid = pid, .parent = parent};
    memcpy(key.addresses, chains->addresses.items + first, sizeof key.addresses);
    memcpy(key.kinds, chains->kinds.items + first, sizeof key.kinds);
    uint64_t mixed = 0;
    for (size_t i = 0; i < RUN_LENGTH; i++)
        mixed = mixed * 31 + key.addresses[i];
    if (!chains->runs)
        chains->runs = NEW(struct Run, REMEMBERED_RUNS);
    struct Run *run = &chains->runs[hash_pair(id_pair(pid, parent), mixed) % REMEMBERED_RUNS];
    if (run->stack == ROOT_STACK || memcmp(&run->key, &key, sizeof key) != 0)
        *run = (struct Run){key, extend(chains, process, parent, first, first + RUN_LENGTH)};
    return run->stack;
}

StackId chains_stack(Chains *chains, const Chain *chain) {
    const Thread *process = processes_sampled(chains->processes, chain->pid, chain->mode);
    StackId stack = ROOT_STACK;
    size_t end = gather(chains, chain);
    if (chain->user)
        end = unwind(chains, process, chain, end);
    /* The sampled address seldom repeats, so it is left out of the cached runs. */
    for (; end > RUN_LENGTH; end -= RUN_LENGTH)
        stack = extend_by_run(chains, process, chain->pid, stack, end - RUN_LENGTH);
    return extend(chains, process, stack, 0, end);
}

void chains_free(Chains *chains) {
    ARRAY_FREE(chains->addresses);
    ARRAY_FREE(chains->kinds);
    free(chains->runs);
}

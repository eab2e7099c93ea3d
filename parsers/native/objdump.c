#include "parsers/native/objdump.h"

#include "parsers/shared/tool.h"

#include <inttypes.h>

static Text take_mnemonic(Text *text) {
    Text word = text_take_word(text);
    while (word_is_among(word, "bnd notrack rep repz addr32 data16 rex.W cs ds"))
        word = text_take_word(text);
    return word;
}

/* objdump follows an address with its symbol, as in "1a30 <main+0x20>". One that comes after the
 * start of a comment is that of data. */
static uint64_t direct_target(Text operands) {
    size_t symbol_at = text_find(operands, " <");
    Text before = text_before(operands, symbol_at);
    if (text_contains(before, "# "))
        return 0;
    Text word = text_take_last_word(&before);
    word = text_from(word, text_find_last_byte(word, ',') + 1);
    uint64_t target = 0;
    bool is_address = symbol_at != TEXT_NOT_FOUND || text_starts_with(word, "0x");
    return is_address && text_to_hex(word, &target) ? target : 0;
}

/* The mnemonics are those of x86, Arm and RISC-V. */
static void find_flow(Instruction *instruction) {
    Text operands = text_of(instruction->text);
    Text mnemonic = take_mnemonic(&operands);
    if (word_is_among(mnemonic, "ret retq retaa retab")) {
        instruction->flow = FLOW_RETURN;
        return;
    }
    bool calls = word_is_among(mnemonic, "call callq bl blr blx jal jalr");
    bool may_jump = text_first(mnemonic) == 'j' || text_starts_with(mnemonic, "loop") ||
                    text_contains(operands, " <");
    if (calls || (may_jump && !word_is_among(mnemonic, "adr adrp ldr ldrsw")))
        instruction->target = direct_target(operands);
    if (calls || instruction->target || text_first(mnemonic) == 'j')
        instruction->flow = calls ? FLOW_CALL : FLOW_JUMP;
}

/* "    1a30:\tmov    %rax,%rdi" */
static void read_line(Text line, MachineCode *code, Buffer *text) {
    Instruction instruction = {0};
    line = text_trim_start(line);
    if (!text_take_hex(&line, &instruction.address) || !text_take_prefix(&line, ":") ||
        !is_blank(text_first(line)) || instruction.address < code->start ||
        instruction.address >= code->end ||
        (code->instructions.count && instruction.address <= ARRAY_LAST(code->instructions).address))
        return;
    buffer_clear(text);
    for (line = text_trim(line); line.length;) {
        buffer_add_string(text, text->length ? " " : "");
        buffer_add(text, text_take_word(&line));
    }
    instruction.text = arena_copy(&code->texts, buffer_text(text));
    find_flow(&instruction);
    ARRAY_PUSH(code->instructions, instruction);
}

static void read_output(Input *output, MachineCode *code, Error *error) {
    Lines lines;
    lines_init(&lines, output, (LogPrefix){0}, error);
    Buffer text = {0};
    for (Text line; lines_next(&lines, &line);)
        read_line(line, code, &text);
    buffer_free(&text);
    lines_free(&lines);
}

bool objdump_read(const char *path, MachineCode *code, Progress *progress, Error *error) {
    Buffer start = {0}, stop = {0}, operand = {0}, complaint = {0};
    buffer_printf(&start, "--start-address=0x%" PRIx64, code->start);
    buffer_printf(&stop, "--stop-address=0x%" PRIx64, code->end);
    const char *arguments[] = {"objdump",
                               "--disassemble",
                               "--demangle",
                               "--wide",
                               "--disassemble-zeroes",
                               "--no-show-raw-insn",
                               start.bytes,
                               stop.bytes,
                               tool_operand(path, &operand),
                               NULL};
    Command command;
    int failure = command_start(&command, arguments, progress, error);
    if (failure) {
        error_set(error, "Cannot run objdump: %s. Install binutils.", strerror(failure));
    } else {
        read_output(command.output, code, error);
        if (!command_finish(&command, &complaint) || !code->instructions.count)
            error_set(error, "objdump gave no instructions: %s",
                      complaint.length ? complaint.bytes : "it gave no reason.");
    }
    Buffer *buffers[] = {&start, &stop, &operand, &complaint};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    return !error_is_set(error);
}

/* A toy compiler and virtual machine for arithmetic, which exists to be profiled. To record
 * gprof.out:
 *
 *     gcc -O0 -pg toy.c -o toy && ./toy && gprof -b toy > gprof.out
 */
#include <stdio.h>

enum { PROGRAMS = 30000, RUNS = 12, DEPTH = 7, VARIABLES = 200, NAME_LENGTH = 6, ROOM = 8192 };
enum { NUMBER = 'n', VARIABLE = 'v', END = 0 };

/* A token, a tree node or an instruction. Its kind is one of the above, or an operator. */
typedef struct Item {
    int kind;
    unsigned value;
    struct Item *left, *right;
} Item;

typedef struct {
    unsigned seed;
    char source[ROOM], *cursor;
    char names[VARIABLES][NAME_LENGTH];
    unsigned name_count, variables[VARIABLES];
    Item tokens[ROOM], *token;
    Item nodes[ROOM], *free_node;
    Item code[ROOM], *code_end;
    unsigned stack[ROOM], *top;
} Toy;

/* Writing random programs */

static unsigned random_below(Toy *toy, unsigned limit) {
    toy->seed = toy->seed * 1664525 + 1013904223;
    return (toy->seed >> 8) % limit;
}

static void write_operand(Toy *toy) {
    if (random_below(toy, 2))
        toy->cursor += sprintf(toy->cursor, "var%03u", random_below(toy, VARIABLES));
    else
        *toy->cursor++ = (char)('1' + random_below(toy, 9));
}

static void write_expression(Toy *toy, int depth) {
    if (depth == 0) {
        write_operand(toy);
        return;
    }
    *toy->cursor++ = '(';
    write_expression(toy, depth - 1);
    *toy->cursor++ = "+-*"[random_below(toy, 3)];
    write_expression(toy, depth - 1);
    *toy->cursor++ = ')';
}

static void write_program(Toy *toy) {
    toy->cursor = toy->source;
    write_expression(toy, DEPTH);
    *toy->cursor = END;
}

/* Scanning */

static int same_name(const char *a, const char *b) {
    for (int i = 0; i < NAME_LENGTH; i++)
        if (a[i] != b[i])
            return 0;
    return 1;
}

/* The linear search is there to be found. */
static unsigned lookup_symbol(Toy *toy, const char *name) {
    for (unsigned slot = 0; slot < toy->name_count; slot++)
        if (same_name(toy->names[slot], name))
            return slot;
    for (int i = 0; i < NAME_LENGTH; i++)
        toy->names[toy->name_count][i] = name[i];
    return toy->name_count++;
}

static Item next_token(Toy *toy) {
    const char *start = toy->cursor;
    toy->cursor += *start == 'v' ? NAME_LENGTH : 1;
    if (*start == 'v')
        return (Item){.kind = VARIABLE, .value = lookup_symbol(toy, start)};
    if (*start >= '0' && *start <= '9')
        return (Item){.kind = NUMBER, .value = (unsigned)(*start - '0')};
    return (Item){.kind = *start};
}

static void tokenize(Toy *toy) {
    toy->cursor = toy->source;
    toy->token = toy->tokens;
    do
        *toy->token = next_token(toy);
    while (toy->token++->kind != END);
}

/* Parsing: the three rules call each other, which gprof reports as a cycle */

static Item *parse_sum(Toy *toy);

static Item *new_node(Toy *toy, int kind, Item *left, Item *right) {
    *toy->free_node = (Item){.kind = kind, .left = left, .right = right};
    return toy->free_node++;
}

static Item *parse_factor(Toy *toy) {
    Item *token = toy->token++;
    if (token->kind != '(')
        return token;
    Item *inner = parse_sum(toy);
    toy->token++;
    return inner;
}

static Item *parse_product(Toy *toy) {
    Item *tree = parse_factor(toy);
    while (toy->token->kind == '*') {
        toy->token++;
        tree = new_node(toy, '*', tree, parse_factor(toy));
    }
    return tree;
}

static Item *parse_sum(Toy *toy) {
    Item *tree = parse_product(toy);
    while (toy->token->kind == '+' || toy->token->kind == '-') {
        int kind = toy->token++->kind;
        tree = new_node(toy, kind, tree, parse_product(toy));
    }
    return tree;
}

static Item *parse(Toy *toy) {
    toy->token = toy->tokens;
    toy->free_node = toy->nodes;
    return parse_sum(toy);
}

/* Optimising and generating code */

static unsigned apply_operator(int kind, unsigned left, unsigned right) {
    return kind == '+' ? left + right : kind == '-' ? left - right : left * right;
}

static void fold_constants(Item *tree) {
    if (!tree->left)
        return;
    fold_constants(tree->left);
    fold_constants(tree->right);
    if (tree->left->kind == NUMBER && tree->right->kind == NUMBER)
        *tree = (Item){.kind = NUMBER,
                       .value = apply_operator(tree->kind, tree->left->value, tree->right->value)};
}

static void emit(Toy *toy, int kind, unsigned value) {
    *toy->code_end++ = (Item){.kind = kind, .value = value};
}

static void generate_code(Toy *toy, const Item *tree) {
    if (tree->left) {
        generate_code(toy, tree->left);
        generate_code(toy, tree->right);
    }
    emit(toy, tree->kind, tree->value);
}

static void compile(Toy *toy) {
    tokenize(toy);
    Item *tree = parse(toy);
    fold_constants(tree);
    toy->code_end = toy->code;
    generate_code(toy, tree);
}

/* Running */

static void push(Toy *toy, unsigned value) {
    *toy->top++ = value;
}

static unsigned pop(Toy *toy) {
    return *--toy->top;
}

static unsigned execute(Toy *toy) {
    toy->top = toy->stack;
    for (const Item *step = toy->code; step < toy->code_end; step++) {
        if (step->kind == NUMBER) {
            push(toy, step->value);
        } else if (step->kind == VARIABLE) {
            push(toy, toy->variables[step->value]);
        } else {
            unsigned right = pop(toy);
            push(toy, apply_operator(step->kind, pop(toy), right));
        }
    }
    return pop(toy);
}

static void set_inputs(Toy *toy) {
    for (int slot = 0; slot < VARIABLES; slot++)
        toy->variables[slot] = random_below(toy, 1000);
}

static unsigned run_program(Toy *toy) {
    unsigned sum = 0;
    for (int run = 0; run < RUNS; run++) {
        set_inputs(toy);
        sum += execute(toy);
    }
    return sum;
}

int main(void) {
    static Toy toy;
    unsigned checksum = 0;
    for (int program = 0; program < PROGRAMS; program++) {
        write_program(&toy);
        compile(&toy);
        checksum += run_program(&toy);
    }
    printf("%u\n", checksum);
    return 0;
}

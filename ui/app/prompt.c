#include "ui/app/state.h"

enum { LONGEST_LINE = 4096 };

void prompt_open(Prompt *prompt, const PromptKind *kind, const char *text) {
    prompt->kind = kind;
    buffer_clear(&prompt->text);
    buffer_add_string(&prompt->text, text);
    prompt->caret = prompt->text.length;
}

static bool continues_character(const Prompt *prompt, size_t at) {
    return at < prompt->text.length && (prompt->text.bytes[at] & 0xc0) == 0x80;
}

static size_t character_before(const Prompt *prompt) {
    size_t at = prompt->caret - (prompt->caret > 0);
    while (at > 0 && continues_character(prompt, at))
        at--;
    return at;
}

static size_t character_after(const Prompt *prompt) {
    size_t at = MIN(prompt->caret + 1, prompt->text.length);
    while (continues_character(prompt, at))
        at++;
    return at;
}

static size_t word_before(const Prompt *prompt) {
    Text before = text_before(buffer_text(&prompt->text), prompt->caret);
    return (size_t)(text_take_last_word(&before).start - buffer_string(&prompt->text));
}

static void replace(Prompt *prompt, size_t start, size_t end, Text with) {
    Buffer edited_line = {0};
    buffer_add(&edited_line, text_before(buffer_text(&prompt->text), start));
    buffer_add(&edited_line, with);
    buffer_add(&edited_line, text_from(buffer_text(&prompt->text), end));
    buffer_free(&prompt->text);
    prompt->text = edited_line;
    prompt->caret = start + with.length;
}

static bool edit(Prompt *prompt, int key) {
    char byte = (char)key;
    Text nothing = text_of("");
    if (key == PRESS_BACKSPACE)
        replace(prompt, character_before(prompt), prompt->caret, nothing);
    else if (key == PRESS_DELETE)
        replace(prompt, prompt->caret, character_after(prompt), nothing);
    else if (key == CONTROL('U') || key == CONTROL('W'))
        replace(prompt, key == CONTROL('U') ? 0 : word_before(prompt), prompt->caret, nothing);
    else if (key >= ' ' && key < 256 && prompt->text.length < LONGEST_LINE)
        replace(prompt, prompt->caret, prompt->caret, (Text){&byte, 1});
    else
        return false;
    return true;
}

static void move_caret(Prompt *prompt, int key) {
    if (key == PRESS_LEFT)
        prompt->caret = character_before(prompt);
    else if (key == PRESS_RIGHT)
        prompt->caret = character_after(prompt);
    else if (key == PRESS_HOME || key == CONTROL('A'))
        prompt->caret = 0;
    else if (key == PRESS_END || key == CONTROL('E'))
        prompt->caret = prompt->text.length;
}

void prompt_handle(App *app, int key) {
    Prompt *prompt = &app->prompt;
    const PromptKind *kind = prompt->kind;
    if (key == PRESS_ESCAPE) {
        prompt->kind = NULL;
        if (kind->cancelled)
            kind->cancelled(app);
    } else if (key == PRESS_ENTER) {
        if (kind->accepted(app, buffer_string(&prompt->text)))
            prompt->kind = NULL;
    } else if (key == PRESS_UP || key == PRESS_DOWN) {
        app_press(app, key);
    } else if (!edit(prompt, key)) {
        move_caret(prompt, key);
    } else if (kind->edited) {
        kind->edited(app, buffer_string(&prompt->text));
    }
}

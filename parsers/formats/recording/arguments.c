#include "parsers/formats/recording/arguments.h"

Text arguments_value(Text words, const char *option) {
    Text joined = text_of("");
    while (words.length) {
        Text word = take_argument(&words);
        if (!text_take_prefix(&word, option))
            continue;
        if (!word.length)
            return take_argument(&words);
        /* This may be another option (-pack is not -p), so keep looking for a whole word. */
        if (text_take_prefix(&word, "=") || strlen(option) == 2)
            joined = word;
    }
    return joined;
}

bool arguments_hold(Text words, const char *list) {
    while (words.length)
        if (word_is_among(take_argument(&words), list))
            return true;
    return false;
}

Text arguments_take_operand(Text *words, const char *valued) {
    Text previous = text_of("");
    while (words->length) {
        Text word = take_argument(words);
        if (word.length && *word.start != '-' && !word_is_among(previous, valued))
            return word;
        previous = word;
    }
    return text_of("");
}

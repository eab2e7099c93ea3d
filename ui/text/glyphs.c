#include "ui/text/glyphs.h"

const Glyphs *glyphs_for(bool unicode) {
    static const Glyphs UNICODE = {
        .open = "▾",
        .closed = "▸",
        .recursive = "↺",
        .descending = "▾",
        .ascending = "▴",
        .ellipsis = "…",
        .times = "×",
        .separator = " · ",
        .crumb = " › ",
        .horizontal = "─",
        .vertical = "│",
        .junction = "┬",
        .corners = {"┌", "┐", "└", "┘"},
        .eighths = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"},
        .rising = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"},
        .span = "━",
        .box_edge = "▏",
        .shade = "▒",
    };
    static const Glyphs ASCII = {
        .open = "-",
        .closed = "+",
        .recursive = "@",
        .descending = "v",
        .ascending = "^",
        .ellipsis = "..",
        .times = "x",
        .separator = " | ",
        .crumb = " > ",
        .horizontal = "-",
        .vertical = "|",
        .junction = "+",
        .corners = {"+", "+", "+", "+"},
        .eighths = {" ", " ", ".", ".", ":", ":", "#", "#", "#"},
        .rising = {" ", "_", "_", ".", ".", ":", ":", "#", "#"},
        .span = "=",
        .box_edge = "|",
        .shade = "=",
    };
    return unicode ? &UNICODE : &ASCII;
}

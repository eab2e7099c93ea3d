#pragma once

#include "model/base/progress.h"
#include "ui/screen/canvas.h"

/* The whole screen, while inputs are being read. */
void draw_loading(Canvas *canvas, const char *title, const Progress *progress);
/* The bottom line, over a view whose query is taking a while. */
void draw_working(Canvas *canvas, const Progress *progress);

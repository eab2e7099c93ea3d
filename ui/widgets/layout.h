/* Draws the whole screen. */
#pragma once

#include "ui/app/app.h"
#include "ui/screen/canvas.h"

/* Also notes where things were drawn, for paging and the mouse. */
void app_render(App *app, Canvas *canvas);

/* The parts of the Build view that have files of their own. */
#pragma once

#include "ui/app/view_screen.h"

/* build_columns.c */
void build_offer_columns(ColumnOffers *offers, const Tree *tree, const Notation *notation,
                         ColumnUse use);
/* A unit's bar, divided into its front end and its back end, and the legend above it. */
void build_draw_ends(Pen pen, DrawnCell cell);
void build_draw_ends_legend(Pen pen);

/* build_wording.c */
void build_reword(Wording *wording, const Settings *settings, const Summary *summary);

/* build_tabs.c */
ViewTabs build_tabs(const Study *study, const Settings *settings);

/* A build's findings as the rows of a tree. A node's `row` is its place among them. */
#pragma once

#include "ui/content/settings.h"

Tree *finding_rows_create(const Settings *settings, Study *study);
/* The view that shows what a finding rests on. Its subject, if it has one, is a row there. */
Settings finding_evidence(const Finding *finding, const Settings *settings, Study *study);
/* The command that opens that, from a row. */
const char *finding_command(const Node *node);

/* The stages of a compile in one line, to stand above a profile of that compile. */
#pragma once

#include "model/base/buffer.h"
#include "model/study/study.h"

/* Appends nothing if there are no stages, or if the rows are the stages themselves. */
void describe_stages(const Summary *summary, const char *separator, Buffer *out);

/* The structure of function names in C++, Rust, Java, Go, Ruby and the like. */
#pragma once

#include "model/base/buffer.h"

/* The name without its return type, parameters and what follows them. */
Text name_bare(Text name);
/* The name without compiler suffixes such as .isra.0, .cold or " [clone .part.3]". */
Text name_without_clone_suffix(Text name);
/* Appends the name with `filler` in place of each list of template arguments. Returns how many. */
size_t name_empty_templates(Text name, const char *filler, Buffer *out);
/* Appends the name without anonymous namespaces, or the paths of types in angle brackets:
 * <File as Write>::write for Rust's <std::fs::File as std::io::Write>::write. */
void name_drop_inner_paths(Text name, Buffer *out);
/* The java.util of java.util.HashMap.get. Empty unless a class follows two or more packages. */
Text name_java_package(Text bare);

/* Of a bare name: the class or namespace, which may be empty. */
Text name_scope(Text bare);
/* Of a bare name: what is left from the separator after its outermost scope; empty if none. */
Text name_without_outer_scope(Text bare);

/* Whether a source file's path is in a toolchain's or a package manager's folders. */
bool name_is_of_library_source(Text path);

/* CMake and Meson keep each target's objects in a folder of its own, such as app.dir or app.p. */
/* An object's path up to the end of that folder; empty if it has none. */
Text name_target_folder(Text object);
/* The target's name, likewise. */
Text name_target(Text object);
/* Whether an object's path gives its source's: lib/a/b.c for lib/CMakeFiles/x.dir/a/b.c.o. */
bool name_gives_source(Text object);
/* Appends that path, if so. */
bool name_source_of_object(Text object, Buffer *out);
/* Whether it is a unit that CMake, Meson or Autoconf compiles to learn about the compiler. */
bool name_is_of_probe(Text unit);
/* True for the name of a function in stripped code, such as "[unknown] (cc1 0x6a3f10)". */
bool name_is_only_an_address(Text name);
/* Of a kernel function: whether it is where a hardware interrupt enters. */
bool name_is_of_interrupt(Text name);

/* The types of a view's fields, for view_fields.c. The comment beside each type names the C value
 * that such a field has in the `view` struct, at view_field.offset. */
#ifndef FIELD_TYPES_H
#define FIELD_TYPES_H

#include "view_fields.h"

extern const field_type flag_type;    /* a bool */
extern const field_type flag32_type;  /* a uint32_t that is 0 or 1 */
extern const field_type count_type;   /* a uint64_t from `min` to `max`; a `max` of 0 is no limit */
extern const field_type count32_type; /* the same in a uint32_t */
extern const field_type size_type;    /* the same in a size_t */
extern const field_type number_type;  /* a double from `min` to `max` */
extern const field_type float_type;   /* the same in a float */
extern const field_type point_type;   /* an optional_point */
extern const field_type word_type;    /* a short_string, which a tool or the shell checks */
extern const field_type name_type;    /* a short_string that keeps its capitals, as a file's name */
extern const field_type scene_type;   /* a scene's index */
extern const field_type method_type;  /* the first pane's method_config */
/* The second pane's method_config; reading this field also copies the first pane's options. */
extern const field_type versus_type;
extern const field_type grid_type;     /* the bp_options that hold a grid's size */
extern const field_type capacity_type; /* the bp_options that hold a quadtree's capacity */
extern const field_type axis_type;     /* a bp_axis */
extern const field_type kernel_type;   /* a bp_kernel */

#endif

#include "theme.h"

/* The themes differ only in their colours. These macros set the fields that they share. */

#define SHARED_FONTS                                                                               \
    .fonts[TEXT_SMALL] = {.face = FACE_REGULAR, .size = 12},                                       \
    .fonts[TEXT_BODY] = {.face = FACE_REGULAR, .size = 14},                                        \
    .fonts[TEXT_BUTTON] = {.face = FACE_MEDIUM, .size = 14},                                       \
    .fonts[TEXT_STRONG] = {.face = FACE_BOLD, .size = 16, .tracking = -0.01},                      \
    .fonts[TEXT_LARGE] = {.face = FACE_REGULAR, .size = 16, .tracking = -0.01},                    \
    .fonts[TEXT_TITLE] = {.face = FACE_BOLD, .size = 24, .tracking = -0.025},                      \
    .fonts[TEXT_FIGURE] = {.face = FACE_BOLD, .size = 34, .tracking = -0.025},                     \
    .fonts[TEXT_CODE] = {.face = FACE_CODE, .size = 12},                                           \
    .line_heights = {[TEXT_SMALL] = 18, [TEXT_BODY] = 20,  [TEXT_BUTTON] = 20, [TEXT_STRONG] = 24, \
                     [TEXT_LARGE] = 24, [TEXT_TITLE] = 32, [TEXT_FIGURE] = 40, [TEXT_CODE] = 20}

#define SHARED_SIZES                                                                               \
    .gap = 8, .margin = 16, .padding = 16, .panel_radius = 12, .control_radius = 8,                \
    .control_height = 32, .row_height = 28, .card_width = 288, .panel_width = 520,                 \
    .dialog_width = 480, .menu_width = 232, .notice_width = 560, .guide_width = 400,               \
    .text_inset = 10, .knob_radius = 6, .wide_card_height = 184, .card_note_height = 68,           \
    .roomy_screen_width = 1000

#define SHARED_OPACITIES                                                                           \
    .tints = {.small_box = 82,                                                                     \
              .visited_cell_border = 130,                                                          \
              .dimmed_box = 56,                                                                    \
              .red_box_outline = 140,                                                              \
              .number_patch = 51,                                                                  \
              .node_tests_bar = 100,                                                               \
              .tree_branch = 128,                                                                  \
              .lit_source = 28},                                                                   \
    .pane_opacities = {.large_box = 0.2,                                                           \
                       .lit_cell = 0.07,                                                           \
                       .interval_band = 0.12,                                                      \
                       .smallest_cell = 0.3,                                                       \
                       .deep_cell = 0.8},                                                          \
    .tool_opacities = {.editor_misses = {.scale = 8, .most = 0.7},                                 \
                       .inspector_misses = {.scale = 5, .most = 0.8},                              \
                       .visited_cell = 0.1,                                                        \
                       .trail = 0.6,                                                               \
                       .trail_fade = 0.5}

const theme dark_theme = {
    .name = "dark",
    .ground = 0x0E1320,
    .floor = 0x0E1320,
    .line = 0x66749C,
    .panel = 0x1A2133,
    .edge = 0x303B58,
    .raised = 0x273149,
    .text = 0xEEF2FB,
    .dim = 0x9BA7C2,
    .blue = 0x4C8DFF,
    .red = 0xFF4545,
    .accent = 0xFFD166,
    .good = 0x4ADE9B,
    .bad = 0xFF7A7A,
    .keyword = 0xC4A7FF,
    .call = 0x7CC4FF,
    .series = {0x9BA7C2, 0xFFB454, 0x4ADE9B, 0xF08FD0, 0x7CC4FF, 0xEEF2FB, 0xFF7A7A, 0xC4A7FF},
    SHARED_FONTS,
    SHARED_SIZES,
    SHARED_OPACITIES};

const theme light_theme = {
    .name = "light",
    .ground = 0xF7F8FB,
    .floor = 0xFFFFFF,
    .line = 0x7F8AA5,
    .panel = 0xFFFFFF,
    .edge = 0xD5DBE8,
    .raised = 0xE9EDF5,
    .text = 0x141A29,
    .dim = 0x58637C,
    .blue = 0x2563EB,
    .red = 0xE51D1D,
    .accent = 0x9A5800,
    .good = 0x08794A,
    .bad = 0xC81414,
    .keyword = 0x7A35D6,
    .call = 0x0B5CAD,
    .series = {0x58637C, 0xA15C00, 0x08794A, 0xB8308A, 0x1670C4, 0x141A29, 0xC81414, 0x7A35D6},
    SHARED_FONTS,
    SHARED_SIZES,
    SHARED_OPACITIES};

void size_for_finger(theme *self, int finger) {
    self->control_height = max_int(self->control_height, finger);
    self->row_height = max_int(self->row_height, finger);
    self->min_button_width = finger;
    const int card_rows = 4;
    self->wide_card_height =
        max_int(self->wide_card_height, card_rows * self->row_height + 2 * self->padding);
    /* Half of the added height is left empty: a quarter above the button and a quarter below. */
    const int added_height = self->control_height - dark_theme.control_height;
    self->button_inset = added_height / 4;
    self->knob_radius = max_int(self->knob_radius, finger / 5);
}

void size_for_small_screen(theme *self) {
    self->margin = self->gap;
    self->padding = 12;
}

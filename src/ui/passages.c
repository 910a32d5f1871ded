#include "ui.h"

#include <assert.h>
#include <string.h>

static const char *kept(ui *self, const char *text) {
    return keep_text(&self->list, text, strlen(text));
}

void ui_begin_passage(ui *self) {
    passage_list *list = &self->passages;
    if (list->depth == 0) {
        list->first_shape = self->list.count;
    }
    list->depth++;
}

void ui_end_passage(ui *self, passage_kind kind, const char *text) {
    passage_list *list = &self->passages;
    assert(list->depth > 0);
    list->depth--;
    if (list->depth > 0 || list->count == MAX_PASSAGES) {
        return;
    }
    list->of[list->count] = (passage){.kind = kind,
                                      .text = kept(self, text),
                                      .first_shape = list->first_shape,
                                      .end_shape = self->list.count,
                                      .panel = self->open_panel.index,
                                      .controls_before = self->control_count};
    list->count++;
}

void ui_mark_heading(ui *self) {
    passage_list *list = &self->passages;
    assert(list->count > 0);
    list->of[list->count - 1].kind = PASSAGE_HEADING;
}

static void add_announcement(ui *self, const char *topic, const char *text, bool is_error) {
    passage_list *list = &self->passages;
    assert(list->announcement_count < MAX_ANNOUNCEMENTS);
    list->announcements[list->announcement_count] =
        (announcement){.topic = kept(self, topic), .text = kept(self, text), .is_error = is_error};
    list->announcement_count++;
}

void ui_announce(ui *self, const char *topic, const char *text) {
    add_announcement(self, topic, text, /*is_error=*/false);
}

void ui_announce_error(ui *self, const char *topic, const char *text) {
    add_announcement(self, topic, text, /*is_error=*/true);
}

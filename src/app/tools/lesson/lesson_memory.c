#include "lesson_memory.h"

#include "document_view.h"
#include "lesson.h"
#include "tool_list.h"
#include "views.h"

#include <assert.h>

lesson_memory *memory_of_lesson(const app *self) {
    assert(page_count() <= MAX_PAGES);
    return tool_memory(self, &lesson_tool);
}

void free_lesson_memory(void *memory) {
    lesson_memory *kept = memory;
    for (size_t i = 0; i < MAX_PAGES; i++) {
        world_free(&kept->work[i].boxes);
    }
}

size_t lesson_page(const app *self) {
    return memory_of_lesson(self)->page;
}

uint32_t finished_pages(const app *self) {
    return memory_of_lesson(self)->finished;
}

void add_finished_pages(app *self, uint32_t pages) {
    memory_of_lesson(self)->finished |= pages;
}

bool has_kept_work(const app *self, size_t page_index) {
    return page_index < page_count() && memory_of_lesson(self)->work[page_index].is_kept;
}

/* ---- A page as a view ---- */

const world *describe_page(const void *state, const app *self, view *described) {
    const lesson_state *lesson = state;
    const page *shown = lesson->page;
    const document *doc = &self->guide_doc;
    const method_config *config = &doc->panes[0].config;
    described->lesson_page = format("%zu", lesson_page(self) + 1);
    describe_guide_place(self, described);
    if (config->method != method_named(shown->method)) {
        described->page_method = format("%s", config->method->name);
    } else {
        described->page_switched = lesson->times.has_switched;
    }
    if (shown->slider) {
        const size_t place = shown->slider->index(&config->options);
        if (place != shown->slider->index(&shown->options)) {
            described->page_setting = place + 1; /* 0 stands for the page's own setting */
        }
    }
    if (!is_edited(&doc->drawing)) {
        return NULL;
    }
    described->drawn = doc->drawing.boxes.count;
    described->is_edited = true;
    return &doc->drawing.boxes;
}

/* Each restored change counts as an attempt at the task, just as if the student had made it now. */
void restore_page(lesson_state *lesson, app *self, const view *wanted, world *boxes) {
    const page *shown = lesson->page;
    document *doc = self->doc;
    method_config *config = &doc->panes[0].config;
    if (boxes && shown->layout) {
        if (!set_drawing(doc, wanted, boxes, &self->pool)) {
            notify_out_of_memory(self);
        }
        lesson->has_tried = true;
    }
    if (shown->other_method && strcmp(wanted->page_method.text, shown->other_method) == 0) {
        config->method = method_named(shown->other_method);
        doc->changes |= CHANGED_METHOD;
    }
    if (shown->other_method && wanted->page_switched) {
        lesson->times.has_switched = true;
    }
    if (wanted->page_setting > 0 && wanted->page_setting <= shown->slider_values) {
        shown->slider->set(&config->options, (size_t)wanted->page_setting - 1);
        doc->changes |= CHANGED_OPTIONS;
    }
    if (wanted->query_start.is_given) {
        lesson->has_tried = true;
    }
    show_place(self, wanted);
}

/* ---- Keeping the work ---- */

static page_work *work_on_show(const app *self) {
    return &memory_of_lesson(self)->work[lesson_page(self)];
}

void forget_work(app *self) {
    page_work *work = work_on_show(self);
    world_free(&work->boxes);
    work->is_kept = false;
}

void keep_work(const lesson_state *lesson, app *self) {
    page_work *work = work_on_show(self);
    forget_work(self);
    work->shown = default_view();
    const world *boxes = describe_page(lesson, self, &work->shown);
    if (boxes) {
        work->is_kept = world_copy(&work->boxes, boxes);
    } else {
        work->is_kept = true;
    }
}

void restore_work(lesson_state *lesson, app *self) {
    const page_work *work = work_on_show(self);
    if (!work->is_kept) {
        return;
    }
    const bool has_edited_boxes = work->shown.drawn != BP_NONE;
    if (!has_edited_boxes) {
        restore_page(lesson, self, &work->shown, NULL);
        return;
    }
    world boxes;
    if (!world_copy(&boxes, &work->boxes)) {
        notify_out_of_memory(self);
        return;
    }
    restore_page(lesson, self, &work->shown, &boxes);
    world_free(&boxes);
}

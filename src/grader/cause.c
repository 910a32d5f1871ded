#include "cause.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

/* A set of functions has a bit for each, as exercise_run.answered has. */
typedef uint32_t function_set;

/* The search gives up after this many sets. That is every set of six steps. */
enum { MAX_SETS = 64 };

static bool has_function(function_set set, size_t index) {
    return (set >> index) & 1U;
}

static size_t size_of_set(function_set set) {
    return (size_t)__builtin_popcount(set);
}

static function_set functions_in_state(const outline *all, function_state state) {
    function_set set = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (all->of[i].state == state) {
            set |= 1U << i;
        }
    }
    return set;
}

static void set_states(outline *all, function_set set, function_state state) {
    for (size_t i = 0; i < all->count; i++) {
        if (has_function(set, i)) {
            all->of[i].state = state;
        }
    }
}

/* ---- The search ---- */

/* The marks that a replacement must pass. */
typedef struct trial {
    const marks *marked;
    size_t count;
    size_t order[MAX_MARKS];
} trial;

static bool passes_with_answer(const marks *marked, size_t index, function_set answered) {
    marked->plugin->answered = answered;
    const bool passes = passes_mark(marked, index);
    marked->plugin->answered = 0;
    return passes;
}

/* A mark that fails moves to the front, so most sets are ruled out by a single run. */
static bool passes_trial(trial *self, function_set answered) {
    for (size_t i = 0; i < self->count; i++) {
        const size_t index = self->order[i];
        if (!passes_with_answer(self->marked, index, answered)) {
            memmove(self->order + 1, self->order, i * sizeof *self->order);
            self->order[0] = index;
            return false;
        }
    }
    return true;
}

/* Every mark is in it, because a replacement can hide a mistake from some: a tree that splits later
 * passes the small cases whatever its children do. */
static trial trial_of_all_marks(const marks *marked) {
    trial made = {.marked = marked, .count = marked->count};
    const size_t first = first_failure(marked);
    for (size_t i = 0; i < marked->count; i++) {
        made.order[i] = (first + i) % marked->count;
    }
    return made;
}

/* Finds the fewest suspects that pass the trial when they are replaced, along with `always`. */
static bool find_fewest(trial *self, function_set suspects, function_set always,
                        function_set *found) {
    size_t tried = 0;
    for (size_t size = 0; size <= size_of_set(suspects); size++) {
        for (function_set set = 0; set <= suspects && tried < MAX_SETS; set++) {
            if ((set & ~suspects) != 0 || size_of_set(set) != size) {
                continue;
            }
            tried++;
            /* With nothing replaced, it is known to fail. */
            if ((set | always) != 0 && passes_trial(self, set | always)) {
                *found = set;
                return true;
            }
        }
    }
    return false;
}

void judge_functions(marks *self) {
    outline *all = &self->outline;
    const bool has_failed = first_failure(self) < self->count;
    for (size_t i = 0; i < all->count; i++) {
        outlined_function *function = &all->of[i];
        if (has_failed && !function->is_unchanged) {
            function->state = FUNCTION_UNJUDGED;
        } else if (has_failed && function->step > 0) {
            function->state = FUNCTION_TO_DO;
        } else {
            function->state = FUNCTION_DONE;
        }
    }
    if (!has_failed || !self->has_answer) {
        return;
    }
    const function_set written = functions_in_state(all, FUNCTION_UNJUDGED);
    trial every_mark = trial_of_all_marks(self);
    function_set wrong;
    if (find_fewest(&every_mark, written, functions_in_state(all, FUNCTION_TO_DO), &wrong)) {
        set_states(all, written, FUNCTION_DONE);
        set_states(all, wrong, FUNCTION_WRONG);
    }
}

/* Whether the failure may only mean that a step is still to do. No later step would mend a crash
 * in one that has been written, for example. */
static bool may_be_unfinished(mistake first) {
    const bool misses_only_a_goal = first == MISTAKE_NONE;
    return misses_only_a_goal || first == MISTAKE_MISSED || first == MISTAKE_TWICE ||
           first == MISTAKE_ENDLESS_SPLIT;
}

const outlined_function *next_step(const marks *self) {
    const outline *all = &self->outline;
    if (functions_in_state(all, FUNCTION_WRONG)) {
        return NULL;
    }
    if (functions_in_state(all, FUNCTION_UNJUDGED) && !may_be_unfinished(self->first_mistake)) {
        return NULL;
    }
    for (size_t i = 0; i < all->count; i++) {
        if (all->of[i].state == FUNCTION_TO_DO) {
            return &all->of[i];
        }
    }
    return NULL;
}

size_t mark_to_explain(const marks *self) {
    const function_set wrong = functions_in_state(&self->outline, FUNCTION_WRONG);
    const function_set to_do = functions_in_state(&self->outline, FUNCTION_TO_DO);
    if (wrong && to_do && may_be_unfinished(self->first_mistake)) {
        for (size_t i = 0; i < self->count; i++) {
            const bool has_failed = self->of[i] == MARK_FAILED && !self->was_cut_short[i];
            if (has_failed && passes_with_answer(self, i, wrong)) {
                return i;
            }
        }
    }
    return first_failure(self);
}

/* The wrong functions that make one mark fail or, if none does, the steps that it waits for. */
static function_set causes_of_mark(const marks *self, size_t index) {
    const function_set wrong = functions_in_state(&self->outline, FUNCTION_WRONG);
    const function_set to_do = functions_in_state(&self->outline, FUNCTION_TO_DO);
    if (size_of_set(wrong | to_do) <= 1) {
        return wrong | to_do;
    }
    trial one_mark = {.marked = self, .count = 1, .order = {index}};
    function_set causes = 0;
    if (!to_do || !find_fewest(&one_mark, wrong, 0, &causes)) {
        find_fewest(&one_mark, wrong, to_do, &causes);
    }
    if (causes) {
        return causes;
    }
    /* The steps are done in order, so a mark waits for the one that first makes it pass. */
    function_set done = 0;
    for (size_t i = 0; i < self->outline.count; i++) {
        if (has_function(to_do, i)) {
            done |= 1U << i;
            if (passes_trial(&one_mark, done)) {
                return 1U << i;
            }
        }
    }
    return 0;
}

/* ---- The words ---- */

const char *function_state_name(function_state state) {
    static const char *const names[] = {[FUNCTION_UNJUDGED] = "not judged",
                                        [FUNCTION_TO_DO] = "to do",
                                        [FUNCTION_DONE] = "done",
                                        [FUNCTION_WRONG] = "wrong"};
    return names[state];
}

/* "slot (step 4, line 59)" */
static short_string describe_function(const outlined_function *function) {
    if (function->step == 0) {
        return format("%s (line %d)", function->name, function->line);
    }
    return format("%s (step %d, line %d)", function->name, function->step, function->line);
}

static void describe_causes(const outline *all, function_set causes, diagnosis *found) {
    short_string others = {""};
    const outlined_function *last = NULL;
    bool calls_own_code = false;
    for (size_t i = 0; i < all->count; i++) {
        if (has_function(causes, i)) {
            if (last) {
                add_to_list(&others, describe_function(last).text);
            }
            last = &all->of[i];
            calls_own_code |= last->calls_own_code;
        }
    }
    assert(last);
    const short_string name = describe_function(last);
    if (last->state == FUNCTION_TO_DO) {
        add_sentence(found, "This case needs %s, which is still to do.", name.text);
    } else if (others.text[0]) {
        add_sentence(found, "There are mistakes in %s and %s%s.", others.text, name.text,
                     calls_own_code ? ", or in code of yours that they call" : "");
    } else {
        add_sentence(found, "The mistake is in %s%s.", name.text,
                     calls_own_code ? ", or in code of yours that it calls" : "");
    }
}

/* The line itself if it is in one of the functions, and otherwise where the first begins. */
static int line_within(const outline *all, function_set set, int line) {
    for (size_t i = 0; i < all->count; i++) {
        if (has_function(set, i) && all->of[i].line <= line && line <= all->of[i].last_line) {
            return line;
        }
    }
    return all->of[__builtin_ctz(set)].line;
}

/* Adds what was seen, but not the questions, which are guesses at the cause. */
static void add_statements(diagnosis *found, const char *text, bool shows_elsewhere) {
    while (*text) {
        const char *end = end_of_sentence(text);
        const int length = (int)(end - text);
        if (shows_elsewhere) {
            add_sentence(found, "It shows like this: %c%.*s", tolower((unsigned char)text[0]),
                         length - 1, text + 1);
            shows_elsewhere = false;
        } else if (end[-1] != '?') {
            add_sentence(found, "%.*s", length, text);
        }
        text = end + strspn(end, " ");
    }
}

/* Shrinking can turn a pair that a wrong function misses into one that is missed anyway. */
static bool is_missed_for_later_step(const marks *self, const diagnosis *found) {
    if (found->kind != MISTAKE_MISSED || !functions_in_state(&self->outline, FUNCTION_TO_DO)) {
        return false;
    }
    test_run run = {.plugin = self->plugin, .options = found->options, .boxes = &found->boxes};
    self->plugin->answered = functions_in_state(&self->outline, FUNCTION_WRONG);
    run_test(&run);
    self->plugin->answered = 0;
    return run.kind == MISTAKE_MISSED;
}

/* For boxes that do not show the mistake by itself. */
static void put_mistake_first(const outline *all, function_set wrong, diagnosis *found) {
    const outlined_function *first = &all->of[__builtin_ctz(wrong)];
    found->detail = (message){""};
    found->line = first->line;
    add_sentence(found, "There is a mistake in %s%s, so mend that first.",
                 describe_function(first).text,
                 first->calls_own_code ? ", or in code of yours that it calls" : "");
}

void name_cause(const marks *self, size_t index, diagnosis *found) {
    const outline *all = &self->outline;
    const bool is_judged = self->has_answer && !functions_in_state(all, FUNCTION_UNJUDGED);
    const bool passes_given_longer = self->was_cut_short[index] && found->kind == MISTAKE_NONE;
    if (!is_judged || self->of[index] != MARK_FAILED || passes_given_longer) {
        return;
    }
    const function_set causes = causes_of_mark(self, index);
    if (!causes) {
        return;
    }
    const function_set wrong = functions_in_state(all, FUNCTION_WRONG);
    if (wrong && !(causes & wrong)) {
        put_mistake_first(all, wrong, found);
        describe_causes(all, causes, found);
        return;
    }
    if (wrong && is_missed_for_later_step(self, found)) {
        put_mistake_first(all, causes, found);
        add_sentence(found, "These boxes need a step that is still to do.");
        return;
    }
    const message seen = found->detail;
    const int line = line_within(all, causes, found->line);
    const bool has_stopped = found->kind != MISTAKE_NONE && !is_wrong_pair(found->kind);
    found->detail = (message){""};
    describe_causes(all, causes, found);
    /* How the boxes can be changed to suit a step that is not yet written is of no use. */
    const bool is_to_do = causes & functions_in_state(all, FUNCTION_TO_DO);
    if (!is_to_do || !is_wrong_pair(found->kind)) {
        add_statements(found, seen.text, has_stopped && found->line > 0 && found->line != line);
    }
    found->line = line;
}

#include "cause.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

/* A set of functions has a bit for each, as exercise_run.answered has. */
typedef uint32_t function_set;
enum { NO_FUNCTIONS = 0 };

/* The search gives up after trying this many sets of functions, which is enough for every subset of
 * six functions. */
enum { MAX_SETS = 64 };

static bool has_function(function_set set, size_t index) {
    return (set >> index) & 1U;
}

static size_t size_of_set(function_set set) {
    return (size_t)__builtin_popcount(set);
}

/* The set must not be empty. */
static const outlined_function *first_function(const outline *all, function_set set) {
    return &all->of[__builtin_ctz(set)];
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

/* The marks that must pass when some of the student's functions are replaced by the answer's. */
typedef struct trial {
    const marks *marked;
    size_t count;
    size_t order[MAX_MARKS];
} trial;

static bool passes_with_answer(const marks *marked, size_t index, function_set answered) {
    marked->plugin->answered = answered;
    const bool passes = passes_mark(marked, index);
    marked->plugin->answered = NO_FUNCTIONS;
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

/* The trial has every mark, because replacing a right function can hide a mistake from some marks.
 * For example, if the answer's tree splits later, the small cases never reach its children. */
static trial trial_of_all_marks(const marks *marked) {
    trial made = {.marked = marked, .count = marked->count};
    const size_t first = first_failure(marked);
    for (size_t i = 0; i < marked->count; i++) {
        made.order[i] = (first + i) % marked->count;
    }
    return made;
}

/* Finds the smallest subset of `suspects` whose replacement by the answer's functions makes the
 * trial pass. The functions in `always` are replaced in every try. False if it finds no such
 * subset. */
static bool find_fewest(trial *self, function_set suspects, function_set always,
                        function_set *found) {
    size_t tried = 0;
    for (size_t size = 0; size <= size_of_set(suspects); size++) {
        for (function_set set = 0; set <= suspects && tried < MAX_SETS; set++) {
            const bool has_only_suspects = (set & ~suspects) == 0;
            if (!has_only_suspects || size_of_set(set) != size) {
                continue;
            }
            tried++;
            const function_set replaced = set | always;
            if (replaced == NO_FUNCTIONS) {
                continue; /* the student's own code is known to fail */
            }
            if (passes_trial(self, replaced)) {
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

/* Whether this kind of mistake may only mean that a step is still to do. A crash does not, for
 * example, because writing a later step would not mend a crash in an earlier one. */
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
    const bool has_both_causes = wrong && to_do;
    if (has_both_causes && may_be_unfinished(self->first_mistake)) {
        for (size_t i = 0; i < self->count; i++) {
            const bool has_failed = self->of[i] == MARK_FAILED && !self->was_cut_short[i];
            if (has_failed && passes_with_answer(self, i, wrong)) {
                return i;
            }
        }
    }
    return first_failure(self);
}

/* The wrong functions that make mark `index` fail. If none is to blame, it returns the unwritten
 * step that the mark needs, or the empty set if it finds no cause. */
static function_set causes_of_mark(const marks *self, size_t index) {
    const function_set wrong = functions_in_state(&self->outline, FUNCTION_WRONG);
    const function_set to_do = functions_in_state(&self->outline, FUNCTION_TO_DO);
    if (size_of_set(wrong | to_do) <= 1) {
        return wrong | to_do;
    }
    trial one_mark = {.marked = self, .count = 1, .order = {index}};
    function_set causes = NO_FUNCTIONS;
    bool is_found = false;
    if (to_do) {
        is_found = find_fewest(&one_mark, wrong, NO_FUNCTIONS, &causes);
    }
    if (!is_found) {
        find_fewest(&one_mark, wrong, to_do, &causes);
    }
    if (causes) {
        return causes;
    }
    /* The student writes the steps in order. So the answer's steps are put in one at a time, and
     * the cause is the step that first makes the mark pass. */
    function_set done = 0;
    for (size_t i = 0; i < self->outline.count; i++) {
        if (has_function(to_do, i)) {
            done |= 1U << i;
            if (passes_trial(&one_mark, done)) {
                return 1U << i;
            }
        }
    }
    return NO_FUNCTIONS;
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
            if (last->calls_own_code) {
                calls_own_code = true;
            }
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

/* Returns `line` if it lies within one of the functions in `set`, and otherwise the line where the
 * first of those functions begins. */
static int line_within(const outline *all, function_set set, int line) {
    for (size_t i = 0; i < all->count; i++) {
        const bool holds_line = all->of[i].line <= line && line <= all->of[i].last_line;
        if (has_function(set, i) && holds_line) {
            return line;
        }
    }
    return first_function(all, set)->line;
}

/* Adds the sentences of `text`, but not its questions, which are guesses at the cause. Set
 * `shows_elsewhere` if the run stopped on a line outside the wrong function. */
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

/* Whether a pair is still missed with the answer in place of the wrong functions. Shrinking can
 * leave boxes that fail only because a step is still to do. */
static bool is_missed_for_later_step(const marks *self, const diagnosis *found) {
    if (found->kind != MISTAKE_MISSED || !functions_in_state(&self->outline, FUNCTION_TO_DO)) {
        return false;
    }
    test_run run = {.plugin = self->plugin, .options = found->options, .boxes = &found->boxes};
    self->plugin->answered = functions_in_state(&self->outline, FUNCTION_WRONG);
    run_test(&run);
    self->plugin->answered = NO_FUNCTIONS;
    return run.kind == MISTAKE_MISSED;
}

/* Replaces the detail by a sentence that names the first wrong function. This is for boxes that
 * would fail even if that function were right. */
static void put_mistake_first(const outline *all, function_set wrong, diagnosis *found) {
    const outlined_function *first = first_function(all, wrong);
    found->detail = (message){""};
    found->line = first->line;
    add_sentence(found, "There is a mistake in %s%s, so mend that first.",
                 describe_function(first).text,
                 first->calls_own_code ? ", or in code of yours that it calls" : "");
}

/* Rewrites the detail so that it names the functions, and then says what was seen. */
static void put_causes_first(const outline *all, function_set causes, diagnosis *found) {
    const message seen = found->detail;
    const int line = line_within(all, causes, found->line);
    const bool has_stopped = found->kind != MISTAKE_NONE && !is_wrong_pair(found->kind);
    const bool shows_elsewhere = has_stopped && found->line > 0 && found->line != line;
    found->detail = (message){""};
    describe_causes(all, causes, found);
    /* The experiments on a wrong pair say nothing useful about a step that is not yet written. */
    const bool is_to_do = (causes & functions_in_state(all, FUNCTION_TO_DO)) != 0;
    const bool is_pair_of_unwritten_step = is_to_do && is_wrong_pair(found->kind);
    if (!is_pair_of_unwritten_step) {
        add_statements(found, seen.text, shows_elsewhere);
    }
    found->line = line;
}

void name_cause(const marks *self, size_t index, diagnosis *found) {
    const outline *all = &self->outline;
    const bool is_judged = self->has_answer && !functions_in_state(all, FUNCTION_UNJUDGED);
    const bool passes_with_more_time = self->was_cut_short[index] && found->kind == MISTAKE_NONE;
    if (!is_judged || self->of[index] != MARK_FAILED || passes_with_more_time) {
        return;
    }
    const function_set causes = causes_of_mark(self, index);
    if (!causes) {
        return;
    }
    const function_set wrong = functions_in_state(all, FUNCTION_WRONG);
    const bool is_caused_by_wrong = (causes & wrong) != 0;
    if (wrong && !is_caused_by_wrong) {
        put_mistake_first(all, wrong, found);
        describe_causes(all, causes, found);
        return;
    }
    if (wrong && is_missed_for_later_step(self, found)) {
        put_mistake_first(all, causes, found);
        add_sentence(found, "These boxes need a step that is still to do.");
        return;
    }
    put_causes_first(all, causes, found);
}

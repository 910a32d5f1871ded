/* Declarations shared by the C files of the web page. JavaScript calls these files through
 * script/program.ts. They call JavaScript through the global `page`, which holds the exports of
 * script/main.ts. */
#ifndef WEB_APP_H
#define WEB_APP_H

#include "app.h"

#include <emscripten.h>

#define EXPORTED EMSCRIPTEN_KEEPALIVE

/* loop.c */
app *web_app(void);

/* Notes a change, so that the next frame updates and paints the app. */
void note_input(void);

/* Does what note_input does, and also carries out what a key or a click has asked for. */
void after_input(void);

/* In links.c. Carries out the app's requests to copy a link, to copy the HTML that embeds the view
 * as a figure, to open a figure in a tab of its own, and to open the project's repository. */
void answer_link_requests(void);

/* In write.c; called after a frame. Moves the code editor to where the layout has left room for it.
 * If the user has selected a case in the marks, asks the worker to explain its result. */
void follow_marks_tool(void);

#endif

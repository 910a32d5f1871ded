/* What the page's C files share. Each has functions that script/program.ts calls, and calls the
 * `page` object, which holds the exports of script/main.ts. */
#ifndef WEB_APP_H
#define WEB_APP_H

#include "app.h"

#include <emscripten.h>

#define EXPORTED EMSCRIPTEN_KEEPALIVE

/* loop.c */
app *web_app(void);
void note_input(void); /* so that a frame follows */

/* links.c. Carries out the app's requests to copy a link or a figure, and to open one in full. */
void answer_link_requests(void);

/* write.c. After a frame, puts the code editor in its place, and asks the worker to explain any
 * mark that the user has chosen. */
void follow_marks_tool(void);

#endif

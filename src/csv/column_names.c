/* Every list of words in this file is one string, with a space between two words. */
#include "column_names.h"

#include <string.h>
#include <strings.h>

enum { MAX_TITLE_BYTES = 64 };

static const char *const names[ROLE_NONE] = {
    [ROLE_X] = "x",
    [ROLE_Y] = "y",
    [ROLE_MIN_X] = "minx xmin left west minlon lonmin",
    [ROLE_MIN_Y] = "miny ymin top south minlat latmin",
    [ROLE_MAX_X] = "maxx xmax right east maxlon lonmax",
    [ROLE_MAX_Y] = "maxy ymax bottom north maxlat latmax",
    [ROLE_CENTRE_X] = "cx centrex centerx xcentre xcenter",
    [ROLE_CENTRE_Y] = "cy centrey centery ycentre ycenter",
    [ROLE_WIDTH] = "w width",
    [ROLE_HEIGHT] = "h height",
    [ROLE_BX] = "bx",
    [ROLE_BY] = "by",
    [ROLE_X0] = "x0",
    [ROLE_Y0] = "y0",
    [ROLE_X1] = "x1",
    [ROLE_Y1] = "y1",
    [ROLE_X2] = "x2",
    [ROLE_Y2] = "y2",
    [ROLE_X3] = "x3",
    [ROLE_Y3] = "y3",
    [ROLE_X4] = "x4",
    [ROLE_Y4] = "y4",
    [ROLE_VX] = "vx",
    [ROLE_VY] = "vy",
    [ROLE_LAYERS] = "layers layer layernumber collisionlayer collisionlayers",
    [ROLE_MASK] = "mask collisionmask layermask",
    [ROLE_NAME] = "name",
    [ROLE_ID] = "id",
    [ROLE_MIN_Z] = "z minz zmin z0 cz centrez centerz zcentre zcenter front",
    [ROLE_MAX_Z] = "depth d maxz zmax z2 back",
    [ROLE_Z1] = "z1",
    [ROLE_ANGLE] = ("angle angledeg angledegrees anglerad angleradians rotation rotationdeg "
                    "rotationdegrees rotationrad rotationradians rotationangle rotationz rot rotz "
                    "rotdeg rotated isrotated theta thetadeg thetarad yaw yawdeg yawrad eulerz "
                    "euleranglesz"),
    [ROLE_HEADING] = "heading headingdeg headingdegrees headingrad headingradians",
    [ROLE_CLASS] = ("class classes classid classidx classindex classname classno cls clsid clsidx "
                    "label labels labelid labelidx labelname category categoryid categoryname "
                    "objclass objectclass"),
};

/* These titles count only if the titles in `names` are not enough to describe a box. In a file that
 * also has x,y,w,h or two corners they mean something else, such as a sprite's pivot. */
static const char *const fallback_names[ROLE_NONE] = {
    [ROLE_X] = "xpos posx xposition positionx xcoord coordx xcoordinate xloc locx locationx",
    [ROLE_Y] = "ypos posy yposition positiony ycoord coordy ycoordinate yloc locy locationy",
    [ROLE_MIN_X] = "topleftx xtl",
    [ROLE_MIN_Y] = "toplefty ytl",
    [ROLE_MAX_X] = "bottomrightx xbr",
    [ROLE_MAX_Y] = "bottomrighty ybr",
    [ROLE_CENTRE_X] = "xc",
    [ROLE_CENTRE_Y] = "yc",
    [ROLE_WIDTH] = "sizex xsize sizew sizewidth",
    [ROLE_HEIGHT] = "sizey ysize sizeh sizeheight",
    [ROLE_MIN_Z] = "zpos posz zposition positionz zcoord coordz zcoordinate zloc locz locationz zc",
    [ROLE_MAX_Z] = "sizez zsize",
};

static const char box_prefixes[] = "bb bbox box boundingbox rect";
static const char units[] =
    "px pixel pixels pt in inch inches ft m cm mm um µm nm km deg degrees ° "
    "rad radians s ms % unit units px/step escaped";
/* A title such as "frame" or "image_id" may tell scenes apart. Such a title is one of the
 * scene_words, followed by any number of scene_words and scene_suffixes. */
static const char scene_words[] =
    "frame t time timestamp tick step iteration epoch date datetime image img pic picture photo "
    "file fname path url page document doc video clip shot camera patient subject study series "
    "slice slide scan scene sequence seq episode level room map tilemap floor storey sheet "
    "spritesheet atlas recording beginfile beginpath sourcefile sourceimage";
static const char scene_suffixes[] = "id uid idx index no nr num number name instance s sec ms #";

/* These look like a scene word with the suffix "s", but a title such as "floors" is a count. */
static const char count_words[] = "levels rooms maps floors storeys sheets recordings";

static const char *next_word(const char *word) {
    const char *end = word + strcspn(word, " ");
    return end + strspn(end, " ");
}

/* Whether `text` is a word of `first`, followed by any number of words of `rest` and of `more`. */
static bool is_made_of(const char *text, const char *first, const char *rest, const char *more) {
    for (const char *word = first; *word; word = next_word(word)) {
        const size_t length = strcspn(word, " ");
        if (strncasecmp(word, text, length) != 0) {
            continue;
        }
        const char *remainder = text + length;
        if (*remainder == '\0' || is_made_of(remainder, rest, rest, more) ||
            is_made_of(remainder, more, rest, more)) {
            return true;
        }
    }
    return false;
}

static bool is_one_of(const char *text, const char *words) {
    return is_made_of(text, words, /*rest=*/"", /*more=*/"");
}

bool is_unit(const char *text) {
    return is_one_of(text, units);
}

/* The length of a title up to its unit in brackets, or its whole length if it has none. */
static size_t length_without_unit(const char *title) {
    const char *bracket = strpbrk(title, "([");
    if (bracket) {
        const short_string inside = format("%.*s", (int)strcspn(bracket + 1, ")]"), bracket + 1);
        if (is_unit(inside.text)) {
            return (size_t)(bracket - title);
        }
    }
    return strlen(title);
}

/* A title without spaces, "_", "-", "." or a unit in brackets, so "Min X (px)" is "MinX". Anything
 * else in brackets stays, since "x (max)" and "x[1]" do not mean x. */
static short_string simplified(const char *title) {
    const size_t end = length_without_unit(title);
    short_string word = {""};
    size_t length = 0;
    for (size_t i = 0; i < end && length < MAX_TITLE_BYTES; i++) {
        /* C2 A0 is a no-break space. */
        if (!strchr(" \r\n_-.\xC2\xA0", title[i])) {
            word.text[length] = title[i];
            length++;
        }
    }
    return word;
}

static column_role look_up(const char *title, const char *const table[ROLE_NONE]) {
    const short_string word = simplified(title);
    if (word.text[0] == '\0' || is_one_of(word.text, box_prefixes)) {
        return ROLE_NONE;
    }
    for (column_role role = 0; role < ROLE_NONE; role++) {
        if (!table[role]) {
            continue;
        }
        if (is_one_of(word.text, table[role])) {
            return role;
        }
        if (is_part_of_box(role) && is_made_of(word.text, box_prefixes, table[role], /*more=*/"")) {
            return role;
        }
    }
    return ROLE_NONE;
}

column_role role_of(const char *title) {
    return look_up(title, names);
}

column_role fallback_role_of(const char *title) {
    return look_up(title, fallback_names);
}

bool is_scene_title(const char *title) {
    const short_string word = simplified(title);
    /* "mAP" is an object detector's mean average precision, and not a map. */
    const bool is_precision = strcmp(word.text, "mAP") == 0;
    if (is_precision || is_one_of(word.text, count_words)) {
        return false;
    }
    return is_made_of(word.text, scene_words, scene_suffixes, scene_words);
}

bool same_title(const char *a, const char *b) {
    return strcasecmp(simplified(a).text, simplified(b).text) == 0;
}

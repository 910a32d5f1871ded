/* Reading box files as people save them. */
#include "decimal.h"
#include "fixtures.h"
#include "oracle.h"
#include "tokenizer.h"

TEST(ordinary_files_give_the_same_boxes) {
    static const char *const files[] = {
        "x,y,w,h\n" ROWS,
        "x,y,w,h\n#9,9\n" ROWS "% see 1, 2, 3\n",
        "<level 1>\nx,y,w,h\n" ROWS,
        "{\"seed\": 1}\nx,y,w,h\n" ROWS,
        "X, Y, Width (px), HEIGHT\n" ROWS,
        "left,top,width,height\n" ROWS,
        "minx,miny,maxx,maxy\n" CORNERS,
        "xmin,ymin,xmax,ymax\n" CORNERS,
        "Min_X,min.y,Max X,max-y\n" CORNERS,
        "x1,y1,x2,y2\n" CORNERS,
        "x0,y0,x1,y1\n" CORNERS,
        "left,top,right,bottom\n" CORNERS,
        "bb_left,bb_top,bb_width,bb_height\n" ROWS,
        "bbox_x,bbox_y,bbox_w,bbox_h\n" ROWS,
        "x (in),y (in),w (in),h (in)\n" ROWS,
        "west,south,east,north\n" CORNERS,
        "Xpos,Ypos,Width,Height\n" ROWS,
        "pos_x,pos_y,w,h\n" ROWS,
        "position.x,position.y,size.x,size.y\n" ROWS,
        "BX,BY,Width,Height\n" ROWS,
        "xtl,ytl,xbr,ybr\n" CORNERS,
        "x,y,w,h,pos_x,pos_y\n1.5,2,3,4,9,9\n-1200,0,1250,0.25,9,9\n",
        "minx,miny,maxx,maxy,pos_x,pos_y,by\n1.5,2,4.5,6,9,9,Al\n-1200,0,50,0.25,9,9,Al\n",
        "x\ty\tw\th\n1.5 2\t3  4\n\t-1200\t\t0 \t1250\t0.25\n",
        "name\t\tx\ty\tw\th\nold crate\t\t1.5\t2\t3\t4\nlighthouse\t-1200\t0\t1250 0.25\n",
        "name\tx\ty\tw\th\na 1.5 2 3 4\nb   -1200\t0\t1250\t0.25\n",
        "x,y,w,h\nX,Y,W,H\n" ROWS,
        "x1,y1,x2,y2,x3,y3,x4,y4\n3,2,4.5,4,3,6,1.5,4\n50,0.25,50,0,-1200,0,-1200,0.25\n",
        "x,y,z,w,h,depth,angle\n1.5,2,0,3,4,1,0\n-1200,0,0.0,1250,0.25,1,0.0\n",
        "x,y,w,h,z\n1.5,2,3,4,1\n-1200,0,1250,0.25,2\n",
        "x\ty\tw\th\n1\t1.5\t2\t3\t4\n2\t-1200\t0\t1250\t0.25\n",
        "id,x,y,w,h\n#1,1.5,2,3,4\n# 3,1,1,1,1\n#2,-1200,0,1250,0.25\n",
        "x,y,w,h\n#0,0,4,4\n" ROWS "% 1,2,3,4\n",
        "cx,cy,w,h\n3,4,3,4\n-575,0.125,1250,0.25",
        "h,note,w,y,x\n4,\"a, \"\"b\"\"\nc\",3,2,1.5\n0.25,,1250,0,-1200\n",
        "width,height,xmin,xmax,ymin,ymax\n640,480,1.5,4.5,2,6\n640,480,-1200,50,0,0.25\n",
        "\xEF\xBB\xBFx,y,w,h\r\n1.5,2,3,4\r\n-1200,0,1250,0.25\r\n\x1A",
        "x,y,w,h\r1.5,2,3,4\r\r,,,\r-1200,0,1250,0.25",
        "x;y;w;h;\n1,5;2;3;4;\n;;;;\n-1200;0;1 250;,25;\n",
        "x\ty\tw\th\n+1.5\t2.\t3E0\t4\n\xE2\x88\x92"
        "1,200.0\t0\t1250\t25e-2\n",
        "  x    y   w  h\n 1.5 2 3 4 \n-1200\t0 1250 0.25\n",
        "\"x\",\"y\",\"w\",\"h\"\n\"1,5\",\"2\",\"3\",\"4\"\n\"-1200\",\"0\",\"1250\",\"0,25\"\n",
        "sep=;\nLevel 3, frame 12 of 40;;;\n\n# 1 2 3 4\nx;y;w;h\n# x;y;h;w is "
        "wrong\n1.5;2;3;4\n// more\n-1200;0;1250;0.25\n",
        "label,x,y,w,h\ncaf\xE9,1.5,2,3,4\n//c\n% d, e\nb,-1200,0,1250,0.25\n",
        "World,1280,720,60\n\"long\nnote\",x,y,w,h,2021,2022,2023,2024\n,1.5,2,3,4,,,,\n,-1200,0,"
        "1250,0.25,,,,\n",
        "x,y,x2,y2,width,height\n1.5,2,4.5,6,640,480\n-1200,0,50,0.25,640,480\n",
        "# x,y,w,h\n1.5 2 3 4\n-1200 0 1250 0.25\n",
        "# columns: x y w h\n# made from xmin ymin xmax ymax\n1.5 2 3 4\n-1200 0 1250 0.25\n",
        "\"x\" \"y\" \"w\" \"h\" \"n\"\n\"1\" 1.5 2 3 4 \"\"\n\"2\" -1200 0 1250 0.25 \"\"\n",
        "label,x,y,w,h\nTotal,1.5,2,3,4\nb,-1200,0,1250,0.25\n",
        /* pandas, numpy, and R's write.csv, write.csv2 and write.table */
        ",x,y,w,h\n0,1.5,2,3,4.0\n1,-1200.0,0,1250,0.25\n",
        "# x y w h\n1.500000000000000000e+00 2.0e+00 3.0e+00 4.0e+00\n-1.200000000000000000e+03 "
        "0.0e+00 1.25e+03 2.500000000000000000e-01\n",
        "\"\",\"x\",\"y\",\"w\",\"h\"\n\"1\",1.5,2,3,4\n\"2\",-1200,0,1250,0.25\n",
        "\"\";\"x\";\"y\";\"w\";\"h\"\n\"1\";1,5;2;3;4\n\"2\";-1200;0;1250;0,25\n",
        "\"x\" \"y\" \"w\" \"h\" \"n\"\n\"1\" 1.5 2 3 4 \"a \\\"b\"\n\"2\" -1200 0 1250 0.25 "
        "\"c\"\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_the_two_boxes(files[i], strlen(files[i]), (read_options){0});
    }
}

TEST(any_mix_of_tabs_and_spaces_gives_the_same_boxes) {
    static const char *const gaps[] = {"\t", "\t", "\t", " ", "   ", " \t", "\t ", "\t\t"};
    static const char *const rows[3][4] = {
        {"x", "y", "w", "h"}, {"1.5", "2", "3", "4"}, {"-1200", "0", "1250", "0.25"}};
    for (uint64_t seed = 0; seed < 2000; seed++) {
        rng random = {seed};
        short_string text = {""};
        for (size_t row = 0; row < 3; row++) {
            for (size_t column = 0; column < 4; column++) {
                const char *gap = gaps[random_below(&random, COUNT_OF(gaps))];
                text = format("%s%s%s", text.text, rows[row][column], column < 3 ? gap : "\n");
            }
        }
        expect_the_two_boxes(text.text, strlen(text.text), (read_options){0});
    }
}

TEST(columns_can_be_named_by_hand) {
    static const char *const files[][2] = {
        {ROWS, "x,y,w,h"},
        {"# seed 1 2 3 4\n" ROWS, "x,y,w,h"},
        {"\"a\nb\",1.5,2,3,4\nc,-1200,0,1250,0.25\n", "id,x,y,w,h"},
        {"a,b,c,d\n" CORNERS, "minx,miny,maxx,maxy"},
        {"x,y,w,h\n" CORNERS, "x1,y1,x2,y2"},
        {"p 7 1.5 2 3 4 extra\nq 8 -1200 0 1250 0.25 extra\n", "_,_,x,y,w,h"},
        {",0,1,2,3\n0,1.5,2,3,4\n1,-1200,0,1250,0.25\n", "_,x,y,w,h"},
        {"x,y,w,h,angle\n1.5,2,3,4,45\n-1200,0,1250,0.25,0\n", "x,y,w,h,_"},
        {"1,5;2;3;4\n-1200;0;1250;0,25\n", "x,y,w,h"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_the_two_boxes(files[i][0], strlen(files[i][0]),
                             (read_options){.columns = files[i][1]});
    }
}

TEST(ambiguous_and_broken_files_are_refused_with_line_and_cause) {
    static const char *const files[][3] = {
        {"", NULL, "f.csv:1: no boxes here"},
        {ROWS, NULL, "f.csv:1: no header names the columns"},
        {"name\tx\ty\tw\th\tnote\ncrate 2\t0\t0\t4\t4\n", NULL, "f.csv:2: 5 fields where 6"},
        {"name\tx\ty\tw\th\ncrate 2\t\t0\t4\t4\n", NULL, "x is \"\", an empty field"},
        {"name\tx\ty\tw\th\ncrate 2\t0\t4\t4\n", NULL, "is a field missing, or does a space"},
        {"x\ty\tw\th\n1 000\t0\t10\n", NULL, "3 fields where 4 were expected"},
        {"x\ty\tw\th\n1 2\t3\n", NULL, "f.csv:2: 2 fields where 4"},
        {"a,1.5f,2.5f,3f,4f\nb,1,2,3,4\n", "name,x,y,w,h", "f.csv:1: x is \"1.5f\""},
        {"a,#REF!,#REF!,#REF!,#REF!\nb,1,2,3,4\n", "name,x,y,w,h", "f.csv:1: x is \"#REF!\""},
        {"name,x,y,w,h\n\"a\",10,20,30,40,1\n", NULL, "6 fields where 5"},
        {"x y w h\n0 0 10 10 1\n5 5 10 10 2\n", NULL, "f.csv:3: 5 fields where 4"},
        {"rgb,x,y,w,h,note\n#ff0000,1,1,2,2,a\n#00ff00,1,1,2,2\n", NULL,
         "f.csv:3: 5 fields where 6"},
        {"x (m),y (m),w (mm),h (mm)\n" ROWS, NULL, "different units"},
        {"name,x,y,w,h\na,1,1,2,2\nb,2,2,2,2\nTotals (all),3,3,4,4\n", NULL, "totals row"},
        {ROWS "x,y,w,h\n" ROWS, NULL, "f.csv:1: no header"},
        {"t\nx,y,w,depth\n" ROWS, NULL, "f.csv:2: the header's names are not known"},
        {"x,y,w\n1,2,3\n", NULL, "f.csv:1: the columns do not make a box"},
        {"x,y,w,h,X\n1,2,3,4,5\n", NULL, "columns 1 (\"x\") and 5 (\"X\") mean the same"},
        {"x,y,cx,cy,w,h\n1,2,3,4,5,6\n", NULL, "both \"x\",\"y\" and \"cx\",\"cy\""},
        {"x,y,w,h,vx\n1,2,3,4,5\n", NULL, "both vx and vy"},
        {"x,y,w,h\n10,0,5,5\nnan,0,5,5\n", NULL, "f.csv:3: x is \"nan\""},
        {"x,y,w,h\n50,10,-20,10\n", NULL, "f.csv:2: w is \"-20\", a negative size"},
        {"x1,y1,x2,y2\n5,5,6,4\n", NULL, "y2 is \"4\", which is less than y1"},
        {"id,left,top,right,bottom,area\n1,0,9,5,4,25\n", NULL,
         "less than top. Is it so in every row, as where y points up?"},
        {"x,y,w,h\n1,,3,4\n", NULL, "y is \"\", an empty field"},
        {"x,y,w,h\r\n\r\n1,n/a,3,4\r\n", NULL, "f.csv:3: y is \"n/a\""},
        {"x,y,w,h\n1,2,3,4\n#N/A,#N/A,#N/A,#N/A\n", NULL, "f.csv:3: x is \"#N/A\""},
        {"x,y,w,h\n#N/A,#N/A,#N/A,#N/A\n1,2,3,4\n", NULL, "f.csv:2: x is \"#N/A\""},
        {"x,y,w,h\n#REF!,#REF!,#REF!,#REF!\n1,2,3,4\n", NULL, "f.csv:2: x is \"#REF!\""},
        {"#REF!,2,3,4\n" ROWS, "x,y,w,h", "f.csv:1: x is \"#REF!\""},
        {"n/a,n/a,n/a,n/a\n" ROWS, "x,y,w,h", "f.csv:1: x is \"n/a\""},
        {"1,2,3\n" ROWS, "x,y,w,h", "f.csv:1: 3 fields where 4"},
        {"x,y,w,h\n0x10,2,3,4\n", NULL, "\"0x10\", which is not a number"},
        {"x,y,w,h\n1e39,2,3,4\n", NULL, "\"1e39\", which is beyond the range"},
        {"x,y,w,h\n3e38,2,3e38,4\n", NULL, "puts an edge beyond"},
        {"x,y,w,h\n1,5,2,3,4\n", NULL, "5 fields where 4 were expected"},
        {"x,y,w,h\n1,2,3,4\n1,2\n", NULL, "f.csv:3: 2 fields where 4"},
        {"x,y,w,h\n\"1,200\",2,3,4\n", NULL, "\"1,200\" could have a decimal or a thousands mark"},
        {"x;y;w;h\n1.200;2;3;4\n", NULL, "\"1.200\" could have"},
        {"x\ty\tw\th\n1.200\t2\t3\t4\n", NULL, "\"1.200\" could have"},
        {"x;y;w;h\n1.200;2;3;4\n0,5;2;3;4\n", NULL, "leave the decimal mark in doubt"},
        {"name,x,y,w,h\na,1,2,3,4\nb,1,2,3,4\nTotal,2,4,6,8\nc,1,1,1,1\n", NULL,
         "f.csv:4: this looks like a totals row"},
        {"name,x,y,w,h\na,1,2,3,4\nsum,,,3,4\n", NULL, "an empty field; if this is a totals row"},
        {"name,x,y,w,h\na,1,2,3,4\n//b,1,n/a,3,4\n", NULL, "f.csv:3: y is \"n/a\""},
        {"<unnamed>,1,2,3,4\n", NULL, "f.csv:1: no header names"},
        {"[1],1,2,3,4\n", NULL, "f.csv:1: no header names"},
        {"<level 1>\nx,y,w,h\n1,2,3\n", NULL, "f.csv:3: 3 fields"},
        {"n,x,y,w,h\n\"a,1,2,3,4\nb,1,2,3,4\n", NULL, "f.csv:2: a quote is never closed"},
        {"n,x,y,w,h\n\"a,1,2,3,4\n\"b\",1,2,3,4\n", NULL, "is followed by"},
        {"x,y,w,h\nminx,miny,maxx,maxy\n0,0,4,4\n", NULL, "f.csv:2: this is a second header"},
        {"# x y w h\n# minx miny maxx maxy\n0 0 4 4\n", NULL, "two comments above this row"},
        {"n\tx\ty\tw\th\n\"a\t0\t0\t4\t4\nb\"\t1\t1\t4\t4\n", NULL,
         "f.csv:2: a quoted field runs on"},
        {"x,y,w,h,n\n1,1,2,2,\"5 in\n2,2,2,2,7\"\n4,4,4,4,z\n", NULL, "stray quote"},
        {"x,y,z,w,h,depth\n0,0,0,1,1,1\n0,0,5,1,1,1\n", NULL,
         "f.csv:3: z varies, so the boxes are 3D"},
        {"minx,miny,minz,maxx,maxy,maxz\n0,0,0,1,1,1\n0,0,0,1,1,2\n", NULL, "maxz varies"},
        {"x1,y1,z1,x2,y2,z2\n0,0,0,1,1,3\n0,0,2,1,1,3\n", NULL, "z1 varies"},
        {"x,y,w,h,Rotation (deg)\n0,0,1,1,0\n0,0,1,1,45\n", NULL, "--ignore \"Rotation (deg)\""},
        {"x,y,w,h,angle\n0,0,1,1,-0.5\n", NULL, "angle is \"-0.5\", but only upright"},
        {"0,1,2,3\n5,5,5,5\n", "x,y,w,h", "f.csv:1: this row counts 0, 1, 2"},
        {"n,x,y,w,h\na,1,1,2,2\n#b,1,1,2,2\n", NULL,
         "f.csv:3: \"#b\" could start a box or a comment"},
        {"n,x,y,w,h\na,1,1,2,2\nb,2,2,2,2\n,3,3,4,4\n", NULL, "f.csv:4: this looks like a totals"},
        {"n,x,y,w,h\na,1,1,2,2\nb,2,1,2,3\nc,2,1,2,3\nMean,1.67,1,2,2.67\n", NULL, "totals row"},
        {"x,y,w,h\n1,1,1,1\n1,1,1,1\n1,1,1,1\n1,1,1,1\n1,1,1,1\n5,5,5,5\n", NULL, "totals row"},
        {"x,y,w,h\n\x1B[2J,2,3,4\n", NULL, "x is \"\\x1B[2J\""},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        world loaded;
        require(!read_text(files[i][0], files[i][1], &loaded), "accepted: %s", files[i][0]);
        assert_contains(note.text, files[i][2]);
        assert_null(loaded.boxes);
    }
    world loaded;
    assert_false(read_bytes("x,y,w,h\n1,2,3,4\0\n", 17, (read_options){0}, &loaded));
    assert_contains(note.text, "f.csv:2: a zero byte");
}

TEST(a_line_may_be_1_mib_and_no_longer) {
    static const char start[] = "x,y,w,h,note\n1,2,3,4,";
    for (size_t over = 0; over < 2; over++) {
        size_t length = strlen("x,y,w,h,note\n") + MAX_LINE_BYTES + over;
        char *text = memset(allocate(length, 1), 'a', length);
        memcpy(text, start, sizeof start - 1);
        world loaded;
        assert_int_equal(read_text(text, NULL, &loaded), !over);
        assert_contains(note.text, over ? "f.csv:2: the line is longer than the limit" : "");
        world_free(&loaded);
        free(text);
    }
}

TEST(unused_columns_are_listed) {
    static const char *const files[][3] = {
        {"x,y,w,h,vx,vy,name,layers,mask,\n1,1,1,1,0,0,a,1,1,\n", NULL, ""},
        {",x,y,w,h,mass,id,name\n0,1,1,1,1,2,7,a\n", NULL, "column 1, mass, id"},
        {"7,1,2,3,4\n8,1,2,3,4\n", "x,y,w,h", "column 5"},
        {"kind,a,b,c,d\nx,1,2,3,4\n", "_,x,y,w,h", "kind"},
        {"x\ty\tw\th\n1\t5\t6\t7\t8\n2\t5\t6\t7\t8\n", NULL, "the row names"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        world loaded;
        require(read_text(files[i][0], files[i][1], &loaded), "%s", note.text);
        const short_string expected = format("f.csv: unused columns: %s", files[i][2]);
        assert_string_equal(note.text, files[i][2][0] ? expected.text : "");
        world_free(&loaded);
    }
}

TEST(a_box_is_not_taken_for_a_total) {
    static const char *const files[] = {
        "x,y,w,h\n0,0,16,16\n16,0,16,16\n32,0,16,16\n48,0,48,48\n",
        "x,y,w,h,quality\n0,0,16,16,good\n16,0,16,16,poor\n32,0,16,16,good\n48,0,48,48,average\n",
        "quality,x,y,w,h\ngood,0,0,16,16\npoor,16,0,16,16\ngood,32,0,16,16\naverage,48,0,48,48\n",
        "name,x,y,w,h\na,0,0,16,16\nb,16,0,16,16\nc,32,0,16,16\nTotal,48,0,16,16\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        world loaded;
        require(read_text(files[i], NULL, &loaded), "%s", note.text);
        assert_int_equal(loaded.count, 4);
        assert_true(loaded.boxes[3].min_x == 48);
        world_free(&loaded);
    }
    world tiles;
    assert_true(read_text("x,y,w,h\n0,0,16,16\n16,0,16,16\n16,0,32,32\n", NULL, &tiles));
    assert_true(tiles.count == 3 && !note.text[0]);
    world_free(&tiles);
}

TEST(only_a_row_that_is_named_a_total_and_adds_up_is_refused) {
    for (uint64_t seed = 0; seed < 400; seed++) {
        rng random = {seed};
        bool named_so = seed & 1;
        bool adds_up = seed & 2;
        size_t rows = 2 + random_below(&random, 3);
        size_t x_sum = 0;
        size_t width_sum = 0;
        short_string text = format("x,y,w,h,name,note\n");
        for (size_t i = 0; i < rows; i++) {
            size_t x = random_below(&random, 1000);
            size_t width = 1 + random_below(&random, 50);
            text = format("%s%zu,0,%zu,1,a,\n", text.text, x, width);
            x_sum += x;
            width_sum += width;
        }
        text = format("%s%zu,0,%zu,%zu,%s,%s\n%s", text.text, adds_up ? x_sum : 2 * x_sum + 1,
                      width_sum, rows, named_so ? "Sum" : "b", seed & 4 ? "total" : "",
                      seed & 8 ? "1,1,1,1,c,\n" : "");
        world loaded;
        require(read_text(text.text, NULL, &loaded) == !(named_so && adds_up), "%s", text.text);
        world_free(&loaded);
    }
}

TEST(a_name_may_start_like_a_comment) {
    static const char *const names[] = {"//b", "% done", "#7", "%", "//"};
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        const char *name = names[i / 2];
        short_string text =
            format("%s%s,0,0,4,4\n%s,1,1,4,4\n", i % 2 ? "" : "name,x,y,w,h\n", name, name);
        world loaded;
        require(read_text(text.text, i % 2 ? "name,x,y,w,h" : NULL, &loaded), "%s", note.text);
        assert_int_equal(loaded.count, 2);
        assert_string_equal(box_name(&loaded, 1), name);
        world_free(&loaded);
    }
}

TEST(a_marked_row_among_plain_ones_is_a_comment_or_is_refused) {
    static const char *const marks[] = {"#", "# ", "%", "% ", "//", "// ", " ## ", "%%"};
    static const char *const headers[] = {"x,y,w,h\n", "name,x,y,w,h\n", "# x,y,w,h\n",
                                          "# name,x,y,w,h\n"};
    for (uint64_t seed = 0; seed < 2000; seed++) {
        rng random = {seed};
        const char *header = headers[random_below(&random, COUNT_OF(headers))];
        const char *mark = marks[random_below(&random, COUNT_OF(marks))];
        size_t marked = random_below(&random, 3);
        short_string text = format("%s", header);
        for (size_t i = 0; i < 3; i++) {
            text = format("%s%s%s%zu,9,2,2\n", text.text, i == marked ? mark : "",
                          strstr(header, "name") ? "b," : "", i);
        }
        char separator = ",;\t| "[random_below(&random, 5)];
        char *from = text.text + (header[0] == '#' && seed % 2 ? strlen(header) : 0);
        for (char *comma; (comma = strchr(from, ',')); from = comma + 1) {
            *comma = separator;
        }
        world loaded;
        const bool may_be_a_name =
            strstr(header, "name") && !strstr(mark, "# ") && !strstr(mark, "/ ");
        if (read_text(text.text, NULL, &loaded)) {
            require(loaded.count == 2 && (!may_be_a_name || separator == ' '), "%s", text.text);
        } else {
            require(may_be_a_name && strstr(note.text, format("f.csv:%zu: ", marked + 2).text),
                    "%s%s", text.text, note.text);
        }
        world_free(&loaded);
    }
}

TEST(xml_and_json_are_named) {
    static const char *const files[][2] = {
        {"<?xml version=\"1.0\"?>\n<map>\n<data "
         "encoding=\"csv\">\n1,2,3,4,\n1,2,3,4\n</data>\n</map>",
         "XML"},
        {"<annotation>\n\t<xmin>1</xmin>\n</annotation>\n", "XML"},
        {"<!-- level 1 --><map><object x=\"1\" y=\"2\" width=\"3\" height=\"4\"/></map>", "XML"},
        {"{\"__header__\":{\"app\":\"LDtk\"},\"levels\":[{\"px\":[1,2,3,4,5,6]}]}", "JSON"},
        {"{\r\n\t\"intGridCsv\": [\r\n\t\t0,0,1,1,\r\n\t\t0,0,1,1\r\n\t]\r\n}\r\n", "JSON"},
        {"[\n  {\"x\": 1, \"y\": 2, \"w\": 3, \"h\": 4}\n]\n", "JSON"},
        {"[[1, 2, 3, 4], [5, 6, 7, 8]]", "JSON"},
        {"[1.5, 2, 3, 4]\n[5, 6, 7, 8]\n", "JSON"},
    };
    static const char *const starts[] = {"", "\xEF\xBB\xBF", "\n  "};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        short_string expected =
            format("f.csv: this is %s, not a CSV table; export the boxes as CSV", files[i][1]);
        for (size_t form = 0; form < 4 * COUNT_OF(starts); form++) {
            short_string start = format("%s%s", starts[form / 4], files[i][0]);
            size_t length = strlen(start.text) + (form & 1 ? MAX_LINE_BYTES + 1 : 0);
            char *text = memset(allocate(length, 1), ' ', length);
            memcpy(text, start.text, strlen(start.text));
            world loaded;
            assert_false(read_text(text, form & 2 ? "x,y,w,h" : NULL, &loaded));
            assert_contains(note.text, expected.text);
            free(text);
        }
    }
}

TEST(decimals_are_read_as_strtod_reads_them) {
    rng random = {1};
    for (int i = 0; i < 50000; i++) {
        double value = rng_between(&random, -1, 1) * pow(10, rng_between(&random, -30, 30));
        short_string text = format(i % 2 ? "%.*g" : "%.*f", (int)random_below(&random, 20), value);
        decimal number;
        require(read_decimal(text.text, &number) && number.value == strtod(text.text, NULL), "%s",
                text.text);
    }
}

TEST(names_stay_text) {
    world loaded;
    assert_true(read_text("id,name,x,y,w,h\n1,=1+1,0,0,1,1\n2,\"a\"\"\n\x1B\",0,0,1,1\n3,caf\xE9 "
                          "\x80,0,0,1,1\n4,\" @x\xC2\x9B\",0,0,1,1\n",
                          NULL, &loaded));
    FILE *stream = stream_of("", 0);
    write_pairs(stream, &loaded, (bp_pair[]){{0, 1}, {2, 3}}, 2);
    char *text = text_of(stream);
    assert_string_equal(text, "a,b,a_name,b_name\n0,1,\"'=1+1\",\"a\"\"\\x0A\\x1B\"\n2,3,\"caf\xE9 "
                              "\x80\",\"' @x\\x9B\"\n");
    free(text);
    world_free(&loaded);
}

TEST(a_world_comment_sets_the_bounds_and_prose_does_not) {
    static const struct {
        const char *comment;
        bp_box bounds;
    } cases[] = {{"# world -5 0 1e3 7.5", {-5, 0, 1000, 7.5F}},
                 {"# world -5 0 1e3 7.5,,,\r", {-5, 0, 1000, 7.5F}},
                 {"# world 1 2 3 4 of the game", {1, 2, 4, 6}},
                 {"# world 9 9 1 1", {1, 2, 4, 6}},
                 {"# world 0 0 inf nan", {1, 2, 4, 6}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        world loaded;
        require(read_text(format("%s\nx,y,w,h\n1,2,3,4\n", cases[i].comment).text, NULL, &loaded),
                "%s", note.text);
        assert_memory_equal(&loaded.bounds, &cases[i].bounds, sizeof(bp_box));
        assert_true(loaded.count == 1 && loaded.source->has_world == (i < 2));
        world_free(&loaded);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_files_give_the_same_boxes),
        cmocka_unit_test(any_mix_of_tabs_and_spaces_gives_the_same_boxes),
        cmocka_unit_test(columns_can_be_named_by_hand),
        cmocka_unit_test(ambiguous_and_broken_files_are_refused_with_line_and_cause),
        cmocka_unit_test(a_line_may_be_1_mib_and_no_longer),
        cmocka_unit_test(unused_columns_are_listed),
        cmocka_unit_test(a_box_is_not_taken_for_a_total),
        cmocka_unit_test(only_a_row_that_is_named_a_total_and_adds_up_is_refused),
        cmocka_unit_test(a_name_may_start_like_a_comment),
        cmocka_unit_test(a_marked_row_among_plain_ones_is_a_comment_or_is_refused),
        cmocka_unit_test(xml_and_json_are_named),
        cmocka_unit_test(decimals_are_read_as_strtod_reads_them),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(a_world_comment_sets_the_bounds_and_prose_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

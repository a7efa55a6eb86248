#include "engine/base/buffer.h"
#include "engine/base/integer.h"
#include "engine/graph/read.h"
#include "engine/graph/source.h"
#include "tests/support/check.h"

#include <glob.h>

/* cgraph does not free what it has parsed when it meets a syntax error. */
const char *__lsan_default_suppressions(void) /* NOLINT(bugprone-reserved-identifier) */
{
    return "leak:libcgraph\nleak:libcdt\n";
}

/* The vertices in order, each with any weight, then the edges: "a b:7 c | a-b=2 b-c". */
static void describe(const sg_graph *graph, sg_buffer *out)
{
    for (uint32_t v = 0; v < graph->vertices; v++) {
        sg_buffer_print(out, "%s", graph->labels[v]);
        if (graph->vertex_weights)
            sg_buffer_print(out, ":%d", graph->vertex_weights[v]);
        sg_buffer_print(out, " ");
    }
    sg_buffer_print(out, "|");
    for (uint32_t v = 0; v < graph->vertices; v++)
        for (uint64_t arc = graph->first[v]; arc < graph->first[v + 1]; arc++) {
            if (!graph->directed && graph->to[arc] < v)
                continue;
            sg_buffer_print(out, " %s%c%s", graph->labels[v], graph->directed ? '>' : '-',
                            graph->labels[graph->to[arc]]);
            if (graph->weights)
                sg_buffer_print(out, "=%d", graph->weights[arc]);
        }
}

static void reads_with(sg_graph_options options, const char *text, const char *expected)
{
    sg_arena arena = {0};
    sg_buffer found = {0};
    sg_error error;
    sg_graph graph;
    assert_ok(
        sg_graph_read("f", sg_graph_text(text, strlen(text)), &options, &arena, &graph, &error));
    describe(&graph, &found);
    assert_string_equal(sg_buffer_text(&found), expected);
    sg_buffer_release(&found);
    sg_arena_release(&arena);
}

static void reads(const char *text, const char *expected)
{
    reads_with((sg_graph_options){0}, text, expected);
}

static void refuses(const char *text, const char *words)
{
    sg_arena arena = {0};
    sg_error error = {0};
    sg_graph graph;
    if (sg_graph_read("f", sg_span_of(text), &(sg_graph_options){0}, &arena, &graph, &error) !=
            SG_BAD_INPUT ||
        !strstr(error.text, words))
        fail_msg("%.200s: '%s' lacks '%s'", text, error.text, words);
    sg_arena_release(&arena);
}

static void ids_sort_as_numbers_only_if_all_are_integers(void **state)
{
    (void)state;
    reads("10 9\n9 -3\n-20 100000000000000000000\n007 7\n",
          "-20 -3 007 7 9 10 100000000000000000000 | -20-100000000000000000000 -3-9 007-7 9-10");
    reads("10.0 9.0\n9.0 1.0e+00\n9.0 10.0", "1.0e+00 9.0 10.0 | 1.0e+00-9.0 9.0-10.0");
    reads("10 9\n9 a\na B\n", "10 9 B a | 10-9 9-a B-a");
}

static void loops_and_repeats_are_dropped_and_counted(void **state)
{
    (void)state;
    const char *text = "1 2\n2 1\n1 2\n3 3\n2 3\n";
    sg_arena arena = {0};
    sg_error error;
    sg_graph graph;
    assert_ok(sg_graph_read("f", sg_span_of(text), &(sg_graph_options){0}, &arena, &graph, &error));
    assert_int_equal(graph.edges, 2);
    assert_int_equal(graph.loops_dropped, 1);
    assert_int_equal(graph.repeats_dropped, 2);
    sg_arena_release(&arena);
    reads_with((sg_graph_options){.loops = true}, text, "1 2 3 | 1-2 2-3 3-3");
    reads_with((sg_graph_options){.direction = SG_DIRECTED}, text, "1 2 3 | 1>2 2>1 2>3");
}

static void a_table_saved_another_way_is_the_same_graph(void **state)
{
    (void)state;
    static const char *const forms[] = {
        "1 2\n2 30\n",
        "1\t2\r\n2 30",
        "  1   2 \r\r2\t30\r",
        "\xef\xbb\xbf% note\n1,2\n# note, too\n2,30\n",
        "1 2 {}\n2 30 {'color': 'red', 'x': 1}\n",
        "id_1,id_2\n1,2\n2,30\n",
        "left;right\n1;2\n;\n2;30\n",
        "My graph of things\n1 2\n2 30\n",
        "Report,,\nMade on,Monday,\n,,\nId,TARGET,source\n7,2,1\n8,30,2\n",
        "\"Source\"\t\"Target\"\t\"Note\"\n\"1\"\t\"2\"\t\"a\n\"\"b\"\"\"\n2\t30\t\n",
        "Source,Target\n1,2\nSource,Target\n2,30\n",
        "sep=;\nfrom;to\n1 ; 2\n2 ; 30\n",
        "sep=,\r\n1,2\r\n2,30\r\n",
        "\"sep=/\"\n1/2\n2/30\n",
        "# edges\n1,2\n2,30\n",
        "#u v\n1 2\n#1 30\n2 30\n",
        ",0,1\n0,1,2\n1,2,30\n",
        "\"V1\" \"V2\"\n\"7\" 1 2\n\"3\" 2 30\n",
    };
    for (size_t i = 0; i < SG_COUNT_OF(forms); i++)
        reads(forms[i], "1 2 30 | 1-2 2-30");
}

static void names_are_kept_as_the_file_has_them(void **state)
{
    (void)state;
    reads("\"a, b\",Zoë\nZoë,\"say \"\"hi\"\"\"\n",
          "Zoë a, b say \"hi\" | Zoë-a, b Zoë-say \"hi\"");
    reads("New York\tBoston\nBoston\tC#\n", "Boston C# New York | Boston-C# Boston-New York");
    reads("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n",
          "(0, 0) (0, 1) (1, 1) | (0, 0)-(0, 1) (0, 1)-(1, 1)");
    refuses("a Zo\xeb\na b\n", "f, line 1: the name 'Zo\\xeb' is not UTF-8");
    refuses("a b\na \x1b[0m\n", "line 2: the name '\\x1b[0m' has a control character");
}

static void direction_comes_from_the_file(void **state)
{
    (void)state;
    reads("# Directed graph: x\n2 1\n", "1 2 | 2>1");
    reads("# Undirected graph: x\n2 1\n", "1 2 | 1-2");
    reads("% asym unweighted\n2 1\n", "1 2 | 2>1");
    reads("Source,Target,Type\na,b,Directed\nb,c,Undirected\n", "a b c | a>b b>c c>b");
    reads("[[]]", "0 |");
    reads("graph = [[1],[],[1]]", "0 1 2 | 0>1 2>1");
    reads_with((sg_graph_options){.direction = SG_UNDIRECTED}, "[[],[0]]", "0 1 | 0-1");
    reads_with((sg_graph_options){.direction = SG_DIRECTED}, "A_", "0 1 | 0>1 1>0");
}

static void a_weight_is_whole_and_agreed_or_else_absent(void **state)
{
    (void)state;
    reads("1 2 5\n2 3 2.0\n3 4 0.5\n4 5 1\n5 4 2\n", "1 2 3 4 5 | 1-2=5 2-3=2 3-4=-1 4-5=-1");
    reads("a b {'weight': 3}\nb c {'weight': 4, 'x': 1}\n", "a b c | a-b=3 b-c=4");
    reads("Weight,Source,Target\n7,a,b\n", "a b | a-b=7");
}

static void text_with_two_readings_is_refused(void **state)
{
    (void)state;
    static const char *const doubtful[] = {
        "3 3\n2 3\n1 3\n1 2\n",  /* METIS too */
        "3 2\n1 2\n2 3\n",       /* counts, then edges */
        "3 3 2\n1 2 7\n2 3 7\n", /* Matrix Market without its banner */
        "0 1 2 3\n1 2\n",        /* adjacency lists */
        "0 2 0\n2 0 3\n0 3 0\n", /* a matrix */
        "e 1 2\ne 2 3\n",        /* DIMACS without its problem line */
        "New York Boston\nNew York Rome\n",
        "person,friend\nann,bob\nbob,cy\n",
        "source target\nsource a\n",
        "1,2\n2,NaN\n",
        "1 -> 2\n2 -> 3\n",
        "0: 1 2\n1: 0 2\n",
        "[[0,2,0],[2,0,1],[0,1,0]]",
        "0 pp 1\n1 pd 2\n",        /* SIF */
        "# 0\n1 4\n2 5\n",         /* LGL */
        "0 0\n1 0\n2 0\n",         /* degrees */
        "from to\n1 5 6\n2 6 7\n", /* R's row names */
        "0,1,2\n1,3,\n",           /* padded lists */
        "0 1 2\n1 0 2\n2 0 1\n",
        "(0, 1),\n(1, 2),\n",
        "1,2.0\n2,3.0\n",
        "% bip\n1 1\n1 2\n",
        "[[0,1],[1,2],[2,0]]",
        "[[0,1,0],[1,0,1],[0,1,0]]",
        "one\ntwo\nthree\n",
        "1 7\n2 8\n3 9\n#\n1 2\n2 3\n", /* TGF */
        "1 ann\n2 bob\n#\n1 2\n",
        "0,1\nann,bob\nbob,cy\n", /* pandas's header */
        "0,1\n5,6\n6,7\n",
    };
    for (size_t i = 0; i < SG_COUNT_OF(doubtful); i++)
        refuses(doubtful[i], "--graph-format");
    refuses("edge,u,v\n1,5,6\n2,6,7\n", "Source and Target");
    refuses("a,b\nb,c\nfrom,to\nc,d\n", "line 3: this looks like a header");
    reads("0,1\n1,2\n", "0 1 2 | 0-1 1-2");
    reads("#\n5 6\n5 7\n#\n6 7\n", "5 6 7 | 5-6 5-7 6-7");
    reads_with((sg_graph_options){.format = "edge-list"}, "0,1\n1,2\n#\n5,6\n",
               "0 1 2 5 6 | 0-1 1-2 5-6");
    refuses("1,2\n#N/A,3\n", "line 2: this could be a comment");
    reads_with((sg_graph_options){.format = "metis"}, "3 3\n2 3\n1 3\n1 2\n",
               "1 2 3 | 1-2 1-3 2-3");
    reads_with((sg_graph_options){.format = "edge-list"}, "0 1 2 3\n1 2\n", "0 1 2 | 0-1=2 1-2=-1");
    reads_with((sg_graph_options){.format = "json"}, "[[0,1],[1,2],[2,0]]", "0 1 2 | 0>1 1>2 2>0");
    reads("[[1,2],[0,2],[0,1]]", "0 1 2 | 0>1 0>2 1>0 1>2 2>0 2>1");
}

static void a_matrix_saved_another_way_is_the_same_graph(void **state)
{
    (void)state;
    static const char *const named[] = {
        "a,b,c\n0,1,0\n1,0,1\n0,1,0\n",
        "a 0 1 0\nb 1 0 1\nc 0 1 0\n",
        "  b a c\nb 0 1 1\na 1 0 0\nc 1 0 0\n",
        "sep=;\n;a;b;c\na;;1;\nb;1;;1\nc;;1;\n",
        "A path,,,\nname,a,b,c\na,NA,1,NA\nb,1,NA,1\nc,NA,1,NA\n",
        ",a,b,c\n0,False,True,False\n1,True,False,True\n2,False,True,False\n",
    };
    for (size_t i = 0; i < SG_COUNT_OF(named); i++)
        reads(named[i], "a b c | a-b=1 b-c=1");
    reads("3\n0 1 inf\n1 0 1\ninf 1 0\n", "0 1 2 | 0-1=1 1-2=1");
    reads("X5 X7\n5 0 2\n7 2 0\n", "5 7 | 5-7=2");
    reads("0 1 0\n0 0 1\n0 0 1\n", "0 1 2 | 0>1=1 1>2=1");
    reads_with((sg_graph_options){.format = "matrix"}, "[[0, 2],\n [-1, 0]]", "0 1 | 0>1=2 1>0=-1");
}

static void a_square_of_numbers_may_still_be_edges(void **state)
{
    (void)state;
    reads("0 1\n1 2\n", "0 1 2 | 0-1 1-2");
    reads("0 1\n1 0\n", "0 1 | 0-1");
    reads("u v\n1 2\n", "1 2 | 1-2");
    reads("1 2\n0 1\n2 0\n", "0 1 2 | 0-1 0-2 1-2");
    reads("0 1 5\n1 2 3\n2 0 4\n", "0 1 2 | 0-1=5 0-2=4 1-2=3");
    reads("1 2 1\n2 3 1\n3 1 1\n", "1 2 3 | 1-2=1 1-3=1 2-3=1");
    reads("source,target,weight\n0,1,1\n1,0,1\n1,1,0\n", "0 1 | 0-1=1");
}

static void a_doubtful_or_faulty_matrix_is_refused(void **state)
{
    (void)state;
    refuses("0 2\n3 0\n", "--graph-format edge-list or --graph-format matrix");
    refuses("0 1 -1 1\n1 0 1 -1\n-1 1 0 1\n1 -1 1 0\n", "negative");
    refuses("0 1 inf 0\n1 0 1 2\ninf 1 0 1\n0 2 1 0\n", "a 0 could be an edge");
    refuses("0 1 999 1\n1 0 1 2\n999 1 0 1\n1 2 1 0\n", "largest entry");
    refuses("0 1 2 3\n1 0 1 0\n2 1 0 1\n3 0 1 0\n", "empty corner");
    refuses("c,b,a,name\n0,1,0,a\n1,0,1,b\n0,1,0,c\n", "matrix");
    refuses("1 0 1\n1 1 0\n0 1 1\n", "incidence");
    refuses("1 0\n1 1\n0 1\n0 0\n0 0\n", "square");
    refuses("0 2 3 4 5\n2 0 6 7 8\n3 6 0 9 1\n", "square");
    refuses(",a,b,c,d\nw,0,1,0,1\nx,1,0,1,0\ny,0,1,0,1\nz,1,0,1,0\n", "same names");
}

static void adjacency_lists_are_undirected_if_they_answer_each_other(void **state)
{
    (void)state;
    reads("1: 2 3\n2: 1\n\n3: 1\n4:\n", "1 2 3 4 | 1-2 1-3");
    reads("a: b\nb: a\n", "a b | a-b");
    reads("0: [1, 2]\n1:2\n2 : []\n", "0 1 2 | 0>1 0>2 1>2");
    reads("1 0 2\n0 1\n2 1\n", "0 1 2 | 0-1 1-2");
    reads("GO:1 GO:2\nGO:2 GO:3\n", "GO:1 GO:2 GO:3 | GO:1-GO:2 GO:2-GO:3");
    reads("{\"a\": [\"b\"], \"b\": []}", "a b | a>b");
    reads("{\"nodes\": [{\"name\": \"b\"}, {\"name\": \"a\"}], "
          "\"links\": [{\"source\": 0, \"target\": 1, \"value\": 2}]}",
          "a b | a-b=2");
    reads("# a\nb\nc\n# b\nc\n", "a b c | a-b a-c b-c");
    refuses("3\n1 0 2\n0 1\n2 1\n", "a title or a count");
    refuses("{\"source\": [0, 1], \"target\": [1, 2]}", "--graph-format json");
    refuses("{\"a\": {\"a\": 0, \"b\": 1}, \"b\": {\"a\": 1, \"b\": 0}}", "matrix");
    refuses("{\"nodes\": [1], \"links\": [[1, 2]]}", "'2', which is the id of no node");
}

static void dot_is_read_whole_or_not_at_all(void **state)
{
    (void)state;
#ifndef SG_HAS_CGRAPH
    skip();
#endif
    refuses("graph { a -- 1b }", "bad DOT");
    refuses("graph { a -> b }", "syntax error");
    refuses("graph { a }\ngraph { b }", "second graph");
    refuses("graph { a -- b } c", "syntax error");
    reads("// x\ndigraph G { a -> {b c} [weight=2]; d }", "a b c d | a>b=2 a>c=2");
}

static void matrix_market_counts_from_one_and_is_square(void **state)
{
    (void)state;
    reads("%%MatrixMarket matrix coordinate real general\n%\n3 3 2\n2 1 4.0\n3 3 1\n",
          "1 2 3 | 2>1=4");
    reads("%MatrixMarket MATRIX Coordinate Pattern Symmetric\n2 2 1\n2 1\n", "1 2 | 1-2");
    refuses("%%MatrixMarket matrix coordinate pattern general\n2 3 0\n", "square");
    refuses("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n0 1\n", "line 3: vertex 0");
    refuses("\033[32m%%MatrixMarket matrix coordinate real general\033[0m\n3 3 1\n2 1 4\n",
            "does not begin with %%MatrixMarket");
    refuses("%%MatrixMarket matrix array real general\n1 1\n0\n", "sparse");
}

static void dimacs_has_arcs_edges_and_bare_pairs(void **state)
{
    (void)state;
    reads("c x\np sp 3 1\na 2 1 9\n", "1 2 3 | 2>1=9");
    reads("p edge 2 2 0\ne 1 2\ne 2 1\n", "1 2 | 1-2");
    reads("p col 2 1\nn 2 5\ne 1 2\ne 2 1\n", "1:-1 2:5 | 1-2");
    reads("p tw 3 2\n1 2\nc x\n3 2\n", "1 2 3 | 1-2 2-3");
    refuses("p edge 3 1\ne 1 2\ne 2 3\n", "promises 1 edges, but there are 2");
    refuses("p cnf 2 1\n1 2 0\n", "'p cnf' is not read");
}

static void an_empty_metis_line_is_a_vertex(void **state)
{
    (void)state;
    reads("% x\n4 1\n3\n\n% x\n1\n\n", "1 2 3 4 | 1-3");
    reads("3 1\r\n2\r\n1\r\n", "1 2 3 | 1-2");
    reads("3 2 11\n7 2 4\n8 1 4 3 5\n9 2 5\n", "1:7 2:8 3:9 | 1-2=4 2-3=5");
    reads("3 1 110 2\n1 5 5 2\n1 6 7 1\n1 2 2\n", "1:5 2:-1 3:2 | 1-2");
    refuses("3 1\n2\n3\n\n", "only one of its ends");
}

/* The examples of McKay's description of the formats. */
static void nauty_formats_give_their_published_examples(void **state)
{
    (void)state;
    reads(">>graph6<<DQc\n", "0 1 2 3 4 | 0-2 0-4 1-3 3-4");
    reads(":Fa@x^", "0 1 2 3 4 5 6 | 0-1 0-2 1-2 5-6");
    reads("&DI?AO?\r\n", "0 1 2 3 4 | 0>2 0>4 3>1 3>4");
    reads("~??A_", "0 1 | 0-1");
    reads("~~?????A_", "0 1 | 0-1");
    refuses("DQc\nDQc\n", "more graphs follow");
    refuses("DQd\n", "bits to spare");
}

static void gml_names_by_labels_only_if_each_vertex_has_its_own(void **state)
{
    (void)state;
    reads("Creator \"x [\"\ngraph[edge[source 10 target 2 value 3]directed 1\n# x\n"
          "node[id 10 label \"a&amp;b\" graphics[id 4]]node[id 2 label \"Zo&#235;\"]]",
          "Zoë a&b | a&b>Zoë=3");
    reads("graph [ node [ id \"p\" label \"x\" ] node [ id \"q\" label \"x\" ] ]", "p q |");
    refuses("graph [ node [ id 1 ] edge [ source 1 target 2 ] ]",
            "'2', which is the id of no node");
    refuses("graph [ node [ id 1 ]\nnode [ id 1 ] ]", "line 2: vertex '1' is declared twice");
    refuses("graph [ node [ id 1 ] ] graph [ ]", "second graph");
}

static void graphml_is_one_flat_graph(void **state)
{
    (void)state;
    reads(
        "<g:graphml xmlns:g='x'><g:key id='k' for='all' attr.name='weight'><g:default>2</g:default>"
        "</g:key><g:graph edgedefault='directed'><g:edge source='b' target='a'/><g:node id='a'>"
        "<g:data key='k'> 5 </g:data><g:data key='j'><g:node id='z'/></g:data></g:node>"
        "<g:node id='b'/><g:edge source='b' target='a'/></g:graph></g:graphml>",
        "a:5 b:2 | b>a=2");
    refuses("<graphml><graph><node id='a'><graph/></node></graph></graphml>", "within a node");
    refuses("<graphml><graph>\n<hyperedge/></graph></graphml>", "line 2: <hyperedge>");
    refuses("<!DOCTYPE graphml [<!ENTITY a 'b'>]><graphml/>", "DOCTYPE");
    refuses("<html></html>", "not GraphML");
}

static void pajek_is_directed_only_by_an_arc(void **state)
{
    (void)state;
    reads("% x\n*vertices 2\n1 \"z z\" 0.1\n2 a\n*Arcs\n*EDGES\n2 1\n", "z z a | z z-a");
    reads("*Network n\n*Vertices 3\n*Arcslist\n1 2 3\n*Edges\n2 3\n*Partition p\n*Vertices 3\n1\n",
          "1 2 3 | 1>2 1>3 2>3 3>2");
    reads("*Vertices 2\n*Matrix\n0 3\n0 0\n", "1 2 | 1>2=3");
    refuses("*Vertices 2\n1 a\n1 b\n*Edges\n", "declared twice");
    refuses("*Vertices 1\n*Edges\n*Network m\n", "second network");
}

static void a_truncated_file_is_refused(void **state)
{
    (void)state;
    static const char *const cut[] = {
        "# Nodes: 3 Edges: 2\n1 2\n",
        "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n",
        "p edge 3 2\ne 1 2\n",
        "5 4\n2\n1 3\n",
        "6 6\n2 6\n1 3\n",
        "DQ",
        "graph [ node [ id 1 ]",
        "<graphml><graph><node id='a'/>",
        "*Vertices 3\n1 a\n",
        "*Vertices 3\n*Edges 2\n1 2\n",
    };
    for (size_t i = 0; i < SG_COUNT_OF(cut); i++)
        refuses(cut[i], "truncated");
    refuses("[[1],\n[0]", "line 2: bad JSON");
    reads("# Nodes: 2 Edges: 2\n1 2\n", "1 2 | 1-2");
}

static void refuses_repeated(const char *start, const char *piece, int times, const char *words)
{
    sg_buffer text = {0};
    sg_buffer_print(&text, "%s", start);
    for (int i = 0; i < times; i++)
        sg_buffer_print(&text, "%s", piece);
    refuses(sg_buffer_text(&text), words);
    sg_buffer_release(&text);
}

static void input_past_a_limit_is_refused(void **state)
{
    (void)state;
    refuses("p edge 1000000000000 1\n", "limit of 100000000 vertices");
    refuses("p edge 5 99999999999999999999999\n", "limit of 1000000000 edges");
    refuses("%%MatrixMarket matrix coordinate real general\n1000000000000 1000000000000 0\n",
            "limit");
    refuses("*Vertices 1000000000000\n", "limit");
    refuses(":~~~~~~~~", "limit");
    refuses_repeated("1 ", "x", SG_MAX_NAME_BYTES + 1, "limit of 1024 bytes");
    refuses_repeated("graph [", " a [", 1000, "limit of 100");
    refuses_repeated("<graphml>", "<a>", 1000, "limit of 100");
    refuses_repeated("[", "[", 10000, "depth");
}

/* Each seed of the fuzzers named bull.* is one graph. Every beginning of every seed is either read
 * or refused, which under the sanitizers also replays what fuzzing has found. */
static void the_seeds_agree_and_no_cut_breaks_a_reader(void **state)
{
    (void)state;
    static const uint32_t bull[] = {1, 2, 0, 2, 3, 0, 1, 4, 1, 2, 5, 4};
    glob_t seeds;
    assert_int_equal(glob("fuzz/seeds/*", 0, NULL, &seeds), 0);
    for (size_t i = 0; i < seeds.gl_pathc; i++) {
        const char *path = seeds.gl_pathv[i];
#ifndef SG_HAS_CGRAPH
        if (strstr(path, ".dot"))
            continue;
#endif
        sg_arena arena = {0};
        sg_buffer text = {0};
        sg_source *source;
        sg_error error;
        sg_graph graph;
        assert_ok(sg_source_open(path, &arena, &source, &error));
        assert_ok(sg_source_read(source, SG_TOO_LARGE, &text, &error));
        for (uint64_t size = 1; size <= text.size; size++) {
            char *exact = sg_arena_take(&arena, size, 1, &error);
            memcpy(exact, text.data, size);
            sg_status status = sg_graph_read(path, sg_graph_text(exact, size),
                                             &(sg_graph_options){0}, &arena, &graph, &error);
            assert_true(status == SG_OK || status == SG_BAD_INPUT);
            if (size == text.size && strstr(path, "bull.")) {
                assert_ok(status);
                assert_int_equal(graph.first[graph.vertices], SG_COUNT_OF(bull));
                assert_memory_equal(graph.to, bull, sizeof bull);
            }
        }
        sg_buffer_release(&text);
        sg_arena_release(&arena);
    }
    globfree(&seeds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_sort_as_numbers_only_if_all_are_integers),
        cmocka_unit_test(loops_and_repeats_are_dropped_and_counted),
        cmocka_unit_test(a_table_saved_another_way_is_the_same_graph),
        cmocka_unit_test(names_are_kept_as_the_file_has_them),
        cmocka_unit_test(direction_comes_from_the_file),
        cmocka_unit_test(a_weight_is_whole_and_agreed_or_else_absent),
        cmocka_unit_test(text_with_two_readings_is_refused),
        cmocka_unit_test(a_matrix_saved_another_way_is_the_same_graph),
        cmocka_unit_test(a_square_of_numbers_may_still_be_edges),
        cmocka_unit_test(a_doubtful_or_faulty_matrix_is_refused),
        cmocka_unit_test(adjacency_lists_are_undirected_if_they_answer_each_other),
        cmocka_unit_test(dot_is_read_whole_or_not_at_all),
        cmocka_unit_test(matrix_market_counts_from_one_and_is_square),
        cmocka_unit_test(dimacs_has_arcs_edges_and_bare_pairs),
        cmocka_unit_test(an_empty_metis_line_is_a_vertex),
        cmocka_unit_test(nauty_formats_give_their_published_examples),
        cmocka_unit_test(gml_names_by_labels_only_if_each_vertex_has_its_own),
        cmocka_unit_test(graphml_is_one_flat_graph),
        cmocka_unit_test(pajek_is_directed_only_by_an_arc),
        cmocka_unit_test(a_truncated_file_is_refused),
        cmocka_unit_test(input_past_a_limit_is_refused),
        cmocka_unit_test(the_seeds_agree_and_no_cut_breaks_a_reader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

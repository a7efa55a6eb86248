/* DOT, parsed by Graphviz's cgraph, which a build may leave out. */
#include "engine/graph/formats/format.h"

#include <ctype.h>
#include <stdlib.h>

static void skip_comments(sg_span *text)
{
    while (text->at < text->end) {
        if (sg_span_skip(text, "/*")) {
            if (!sg_span_seek(text, "*/"))
                text->at = text->end;
        } else if (sg_span_skip(text, "//") || sg_span_skip(text, "#")) {
            while (text->at < text->end && !sg_span_opens(*text, "\r\n"))
                text->at++;
        } else if (isspace((unsigned char)*text->at)) {
            text->at++;
        } else {
            return;
        }
    }
}

/* "strict digraph NAME {", where only the kind and the brace are needed. */
static bool fits(sg_span text)
{
    skip_comments(&text);
    sg_span_skip(&text, "strict");
    skip_comments(&text);
    if ((!sg_span_skip(&text, "graph") && !sg_span_skip(&text, "digraph")) ||
        !sg_span_opens(text, " \t\r\n{\"/"))
        return false;
    skip_comments(&text);
    if (sg_span_skip(&text, "\""))
        sg_span_seek(&text, "\"");
    while (text.at < text.end && !sg_span_opens(text, " \t\r\n{"))
        text.at++;
    skip_comments(&text);
    return sg_span_opens(text, "{");
}

#ifdef SG_HAS_CGRAPH
#include <cgraph.h>
#include <pthread.h>

/* What cgraph takes, roughly. An edge may bring a new node. */
enum { BYTES_TO_A_CHARACTER = 4, BYTES_TO_AN_EDGE = 480 };

typedef struct {
    sg_reading *in;
    sg_span text;
    bool closed; /* the last byte supplied was a closing brace */
    sg_status status;
} channel;

/* Some versions drop what they have read beyond a graph, so a brace and the byte after it each end
 * a piece. */
static int supply(void *context, char *buffer, int size)
{
    channel *from = context;
    sg_span *text = &from->text;
    int taken = 0;
    uint64_t bytes = 0;
    for (bool last = false; !last && taken < size && text->at < text->end; text->at++) {
        bool lone_return = *text->at == '\r' && (text->at + 1 == text->end || text->at[1] != '\n');
        buffer[taken++] = (char)(lone_return ? '\n' : *text->at);
        bool is_edge = sg_span_skip(&(sg_span){text->at, text->end}, "--") || *text->at == '>';
        bytes += is_edge ? BYTES_TO_AN_EDGE : BYTES_TO_A_CHARACTER;
        last = from->closed || *text->at == '}';
        from->closed = *text->at == '}';
    }
    if (from->status == SG_OK)
        from->status = sg_reading_charge(from->in, *text, bytes);
    return from->status == SG_OK ? taken : 0;
}

static int32_t weight_of(void *object)
{
    const char *weight = agget(object, "weight");
    return weight ? sg_weight_of(sg_span_of(weight)) : SG_NO_WEIGHT;
}

static sg_status copy_graph(sg_reading *in, Agraph_t *graph)
{
    sg_graph_builder *builder = in->builder;
    builder->directed = agisdirected(graph);
    for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node)) {
        sg_link link = {.kind = builder->directed ? SG_ARC : SG_EDGE};
        if (*agnameof(node) == '%')
            return sg_refuse(in, "Graphviz does not keep a name that begins with %%");
        SG_TRY(sg_names_add(&builder->ids, sg_span_of(agnameof(node)), &link.from, in->error));
        if (weight_of(node) != SG_NO_WEIGHT)
            sg_builder_weigh(builder, link.from, weight_of(node));
        for (Agedge_t *edge = agfstout(graph, node); edge; edge = agnxtout(graph, edge)) {
            link.weight = weight_of(edge);
            SG_TRY(sg_names_add(&builder->ids, sg_span_of(agnameof(aghead(edge))), &link.to,
                                in->error));
            SG_TRY(sg_builder_link(builder, link, in->error));
        }
    }
    return SG_OK;
}

/* cgraph recurses through subgraphs. */
static sg_status check_nesting(sg_reading *in)
{
    int depth = 0;
    for (const char *at = in->lines.rest.at; at < in->lines.rest.end; at++) {
        depth += (*at == '{') - (*at == '}' && depth > 0);
        if (depth > SG_MAX_NESTING)
            return sg_refuse(in, "braces nest deeper than the limit of %d", SG_MAX_NESTING);
    }
    return SG_OK;
}

/* A warning is a refusal too: cgraph only warns when it takes 1a for two vertices. */
static sg_status read_dot(sg_reading *in)
{
    SG_TRY(check_nesting(in));
    Agiodisc_t input = AgIoDisc;
    Agdisc_t discipline = AgDefaultDisc;
    input.afread = supply;
    discipline.io = &input;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* cgraph's state is global */
    pthread_mutex_lock(&lock);
    agerrlevel_t hosts_level = agseterr(AGMAX); /* messages are kept, and not printed */
    agerr(AGWARN, "%s", "");                    /* the last of them is then not an earlier file's */
    agreseterrors();
    sg_status status = SG_OK;
    uint64_t graphs = 0;
    channel from = {in, in->lines.rest, false, SG_OK};
    for (Agraph_t *graph; (graph = agread(&from, &discipline)); agclose(graph))
        if (graphs++ == 0 && from.status == SG_OK)
            status = copy_graph(in, graph);
    sg_error cause = *in->error;
    if (graphs > 1)
        status = sg_refuse(in, "a second graph follows; give each a file of its own");
    char *message = aglasterr();
    if ((message && *message) || agerrors() || graphs == 0)
        status = sg_refuse(
            in, "bad DOT: %s",
            sg_span_excerpt(sg_first_content(sg_span_of(message ? message : ""), "")).text);
    free(message);
    agseterr(hosts_level);
    pthread_mutex_unlock(&lock);
    return from.status == SG_OK ? status : sg_fail(in->error, from.status, "%s", cause.text);
}
#else
static sg_status read_dot(sg_reading *in)
{
    return sg_fail(in->error, SG_SYSTEM,
                   "this build cannot read DOT; install Graphviz's cgraph (libgraphviz-dev on "
                   "Debian) and build again, or convert the file with gv2gml");
}
#endif

const sg_graph_format sg_dot_format = {"dot", fits, read_dot, false};

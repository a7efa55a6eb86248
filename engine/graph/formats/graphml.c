/* GraphML, through expat: the nodes and edges of one flat graph, and their data named "weight". */
#include "engine/base/integer.h"
#include "engine/graph/formats/format.h"

#include <expat.h>
#include <string.h>

enum { NODE, EDGE };
enum { ROOT_DEPTH = 1, GRAPH_DEPTH, ITEM_DEPTH, DATA_DEPTH };
enum { PIECE_BYTES = 1 << 28 };

typedef struct {
    sg_reading *in;
    XML_Parser xml;
    sg_status status;
    int depth;
    int ignored_from; /* the depth of the element whose content is being passed over, or 0 */
    bool has_graph, directed;

    const char *weight_keys[2]; /* for a NODE and an EDGE */
    int32_t default_weights[2];
    bool key_weighs[2]; /* the <key> that is open */
    int item;           /* NODE or EDGE */
    sg_link link;       /* the item that is open; a node is `from` */
    bool gathering;     /* the text of a weight */
    sg_buffer text;
} document;

static bool fits(sg_span text)
{
    return sg_span_opens(sg_first_content(text, ""), "<");
}

/* Empty where there is none. */
static sg_span attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (sg_span_is(sg_span_of(attributes[0]), name))
            return sg_span_of(attributes[1]);
    return sg_span_of("");
}

static sg_status open_key(document *doc, const char **attributes)
{
    sg_span domain = attribute(attributes, "for");
    for (int item = NODE; item <= EDGE; item++) {
        doc->key_weighs[item] = sg_span_is(attribute(attributes, "attr.name"), "weight") &&
                                (sg_span_is(domain, item == NODE ? "node" : "edge") ||
                                 sg_span_is(domain, "all") || sg_span_is(domain, ""));
        if (!doc->key_weighs[item])
            continue;
        SG_NEW_TEXT(&doc->in->scratch, doc->weight_keys[item], doc->in->error, "%s",
                    attribute(attributes, "id").at);
    }
    return SG_OK;
}

static sg_status open_graph(document *doc, const char **attributes)
{
    if (doc->has_graph)
        return sg_refuse(doc->in, "a second graph begins here, or one within a node; give each a "
                                  "file of its own");
    doc->has_graph = true;
    sg_span direction = attribute(attributes, "edgedefault");
    if (direction.at < direction.end)
        SG_TRY(sg_read_direction(doc->in, direction, &doc->directed));
    doc->in->builder->directed = doc->directed;
    return SG_OK;
}

static sg_status take_end(document *doc, const char **attributes, const char *name, uint32_t *end)
{
    sg_span id = attribute(attributes, name);
    if (id.at == id.end)
        return sg_refuse(doc->in, "the attribute '%s' is missing", name);
    return sg_names_add(&doc->in->builder->ids, id, end, doc->in->error);
}

static sg_status open_item(document *doc, int item, const char **attributes)
{
    doc->item = item;
    doc->link.weight = doc->default_weights[item];
    if (item == NODE) {
        SG_TRY(take_end(doc, attributes, "id", &doc->link.from));
        return sg_declare(doc->in, doc->link.from, attribute(attributes, "id"));
    }
    bool directed = doc->directed;
    sg_span direction = attribute(attributes, "directed");
    if (direction.at < direction.end)
        SG_TRY(sg_read_direction(doc->in, direction, &directed));
    doc->link.kind = directed ? SG_ARC : SG_EDGE;
    SG_TRY(take_end(doc, attributes, "source", &doc->link.from));
    return take_end(doc, attributes, "target", &doc->link.to);
}

/* The name less its namespace. */
static sg_span local_name(const char *name)
{
    const char *gap = strrchr(name, ' ');
    return sg_span_of(gap ? gap + 1 : name);
}

static sg_status open_element(document *doc, sg_span name, const char **attributes)
{
    if (doc->depth > SG_MAX_NESTING)
        return sg_refuse(doc->in, "elements are nested beyond the limit of %d", SG_MAX_NESTING);
    if (doc->ignored_from)
        return SG_OK;
    if (doc->depth == ROOT_DEPTH)
        return sg_span_is(name, "graphml")
                   ? SG_OK
                   : sg_refuse(doc->in, "this is XML with the root <%s>, not GraphML",
                               sg_span_excerpt(name).text);
    if (sg_span_is(name, "graph"))
        return open_graph(doc, attributes);
    if (sg_span_is(name, "key") && doc->depth == GRAPH_DEPTH && !doc->has_graph)
        return open_key(doc, attributes);
    bool node = sg_span_is(name, "node"), item = node || sg_span_is(name, "edge");
    if (item && doc->depth == ITEM_DEPTH && doc->has_graph)
        return open_item(doc, node ? NODE : EDGE, attributes);
    if (item || sg_span_is(name, "hyperedge") || sg_span_is(name, "locator"))
        return sg_refuse(doc->in, "<%s> is not read here", sg_span_excerpt(name).text);

    const char *key = doc->weight_keys[doc->item];
    doc->ignored_from = doc->depth;
    doc->text.size = 0;
    doc->gathering = doc->has_graph ? doc->depth == DATA_DEPTH && sg_span_is(name, "data") && key &&
                                          strcmp(attribute(attributes, "key").at, key) == 0
                                    : doc->depth == ITEM_DEPTH && sg_span_is(name, "default");
    return SG_OK;
}

static sg_status use_weight(document *doc)
{
    doc->gathering = false;
    SG_TRY(sg_buffer_status(&doc->text, doc->in->error));
    const char *text = sg_buffer_text(&doc->text);
    doc->link.weight = sg_weight_of(sg_first_content((sg_span){text, text + doc->text.size}, ""));
    for (int item = NODE; item <= EDGE && !doc->has_graph; item++)
        if (doc->key_weighs[item])
            doc->default_weights[item] = doc->link.weight;
    return SG_OK;
}

static sg_status close_element(document *doc)
{
    if (doc->ignored_from) {
        if (doc->ignored_from != doc->depth)
            return SG_OK;
        doc->ignored_from = 0;
        return doc->gathering ? use_weight(doc) : SG_OK;
    }
    if (doc->depth != ITEM_DEPTH)
        return SG_OK;
    if (doc->item == EDGE)
        return sg_builder_link(doc->in->builder, doc->link, doc->in->error);
    if (doc->weight_keys[NODE])
        sg_builder_weigh(doc->in->builder, doc->link.from, doc->link.weight);
    return SG_OK;
}

static void settle(document *doc, sg_status status)
{
    doc->status = status;
    if (status != SG_OK) {
        doc->in->lines.number = XML_GetCurrentLineNumber(doc->xml);
        XML_StopParser(doc->xml, XML_FALSE);
    }
}

static void on_start(void *context, const char *name, const char **attributes)
{
    document *doc = context;
    doc->depth++;
    if (doc->status == SG_OK)
        settle(doc, open_element(doc, local_name(name), attributes));
}

static void on_end(void *context, const char *name)
{
    (void)name;
    document *doc = context;
    if (doc->status == SG_OK)
        settle(doc, close_element(doc));
    doc->depth--;
}

static void on_text(void *context, const char *text, int size)
{
    document *doc = context;
    if (doc->gathering)
        sg_buffer_append(&doc->text, text, (uint64_t)size);
}

/* Its entities could expand without bound, or stand for other files. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_definitions)
{
    (void)name, (void)system, (void)public;
    document *doc = context;
    if (has_definitions)
        settle(doc, sg_refuse(doc->in, "a DOCTYPE with definitions is not read; remove it"));
}

static sg_status parse(document *doc, sg_span text)
{
    XML_SetUserData(doc->xml, doc);
    XML_SetElementHandler(doc->xml, on_start, on_end);
    XML_SetCharacterDataHandler(doc->xml, on_text);
    XML_SetStartDoctypeDeclHandler(doc->xml, on_doctype);
    bool well_formed;
    do {
        int size = (int)sg_min(sg_span_size(text), PIECE_BYTES);
        well_formed =
            XML_Parse(doc->xml, text.at, size, text.at + size == text.end) == XML_STATUS_OK;
        text.at += size;
    } while (well_formed && text.at < text.end);
    if (well_formed || doc->status != SG_OK)
        return doc->status;
    enum XML_Error fault = XML_GetErrorCode(doc->xml);
    doc->in->lines.number = XML_GetCurrentLineNumber(doc->xml);
    if (fault == XML_ERROR_NO_ELEMENTS || fault == XML_ERROR_UNCLOSED_TOKEN)
        return sg_refuse(doc->in, "the file ends before </graphml>; is it truncated?");
    return sg_fail(doc->in->error, fault == XML_ERROR_NO_MEMORY ? SG_NO_MEMORY : SG_BAD_INPUT,
                   "bad XML: %s", XML_ErrorString(fault));
}

static sg_status read_graphml(sg_reading *in)
{
    document doc = {.in = in,
                    .xml = XML_ParserCreateNS(NULL, ' '),
                    .default_weights = {SG_NO_WEIGHT, SG_NO_WEIGHT}};
    if (!doc.xml)
        return sg_no_memory(in->error);
    sg_status status = parse(&doc, in->lines.rest);
    XML_ParserFree(doc.xml);
    sg_buffer_release(&doc.text);
    return status == SG_OK ? sg_check_declared(in) : status;
}

const sg_graph_format sg_graphml_format = {"graphml", fits, read_graphml, false};

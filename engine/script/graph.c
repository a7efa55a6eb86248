/* The script's graph(): the graph of --graph, as plain tables. Vertices are numbered from 0, as
 * the bits of a mask are. */
#include "engine/graph/graph.h"

#include "engine/script/rules_state.h"

enum { MOST_VERTICES_OF_MASK = 63 };

static void push_name(lua_State *lua, const sg_graph *graph, uint32_t v)
{
    lua_pushstring(lua, graph->labels[v]);
}

static void push_neighbours(lua_State *lua, const sg_graph *graph, uint32_t v)
{
    int count = (int)(graph->first[v + 1] - graph->first[v]);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushinteger(lua, graph->to[graph->first[v] + (uint64_t)i]);
        lua_rawseti(lua, -2, i + 1);
    }
}

static void push_mask(lua_State *lua, const sg_graph *graph, uint32_t v)
{
    lua_Integer mask = 0;
    for (uint64_t arc = graph->first[v]; arc < graph->first[v + 1]; arc++)
        mask |= (lua_Integer)1 << graph->to[arc];
    lua_pushinteger(lua, mask);
}

static void add_by_vertex(lua_State *lua, const sg_graph *graph, const char *field,
                          void (*push)(lua_State *, const sg_graph *, uint32_t))
{
    lua_createtable(lua, (int)graph->vertices, 1);
    for (uint32_t v = 0; v < graph->vertices; v++) {
        push(lua, graph, v);
        lua_rawseti(lua, -2, v);
    }
    lua_setfield(lua, -2, field);
}

static void add_edges(lua_State *lua, const sg_graph *graph)
{
    lua_Integer count = 0;
    lua_newtable(lua);
    for (uint32_t v = 0; v < graph->vertices; v++)
        for (uint64_t arc = graph->first[v]; arc < graph->first[v + 1]; arc++) {
            if (!graph->directed && graph->to[arc] < v)
                continue;
            lua_createtable(lua, 2, 0);
            for (int end = 1; end <= 2; end++) {
                lua_pushinteger(lua, end == 1 ? v : graph->to[arc]);
                lua_rawseti(lua, -2, end);
            }
            lua_rawseti(lua, -2, ++count);
        }
    lua_setfield(lua, -2, "edges");
}

static int refuse_field(lua_State *lua)
{
    return luaL_error(lua,
                      "the graph has no '%s'; it has vertices, directed, names, neighbours, edges, "
                      "and with up to %d vertices masks",
                      luaL_tolstring(lua, 2, NULL), MOST_VERTICES_OF_MASK);
}

int sg_rules_graph(lua_State *lua)
{
    sg_rules *rules = sg_rules_of(lua);
    const sg_graph *graph = rules->graph;
    if (!rules->spec)
        return luaL_error(lua, "call graph at the top of the file, outside any function");
    if (!graph)
        return luaL_error(lua, "the game is played on a graph; add --graph FILE");
    rules->declared.takes_graph = true;
    lua_newtable(lua);
    lua_pushinteger(lua, graph->vertices);
    lua_setfield(lua, -2, "vertices");
    lua_pushboolean(lua, graph->directed);
    lua_setfield(lua, -2, "directed");
    add_by_vertex(lua, graph, "names", push_name);
    add_by_vertex(lua, graph, "neighbours", push_neighbours);
    if (graph->vertices <= MOST_VERTICES_OF_MASK)
        add_by_vertex(lua, graph, "masks", push_mask);
    add_edges(lua, graph);
    lua_newtable(lua);
    lua_pushcfunction(lua, refuse_field);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    return 1;
}

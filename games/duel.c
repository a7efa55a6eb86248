/* A duel from a role-playing game. A position is the mover's fighter, then the opponent's. */
#include "games/catalogue.h"

enum { HEALTH, MANA, BUFFED, STATS, COORDINATES = 2 * STATS };

typedef struct {
    int64_t health, mana, attack, defence, heal, buff, rest;
    int64_t start[COORDINATES];
} duel;

typedef struct {
    int64_t health, mana, buffed;
} fighter;

static void end_turn(fighter mover, fighter opponent, sg_options *options)
{
    sg_option(options, (int64_t[]){opponent.health, opponent.mana, opponent.buffed, mover.health,
                                   mover.mana, mover.buffed});
}

static int64_t at_most(int64_t cap, int64_t amount)
{
    return amount < cap ? amount : cap;
}

static void duel_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    const duel *rules = game->rules;
    fighter me = {from[HEALTH], from[MANA], from[BUFFED]};
    fighter foe = {from[STATS + HEALTH], from[STATS + MANA], from[STATS + BUFFED]};

    int64_t force = rules->attack - rules->defence + (me.buffed ? rules->buff : 0);
    fighter struck = {foe.health - (force > 1 ? force : 1), foe.mana, foe.buffed};
    if (struck.health <= 0)
        sg_option_end(options);
    else
        end_turn((fighter){me.health, me.mana, false}, struck, options);

    int64_t healed = at_most(rules->health, me.health + rules->heal);
    int64_t rested = at_most(rules->mana, me.mana + rules->rest);
    if (me.mana >= 1 && me.health < rules->health)
        end_turn((fighter){healed, me.mana - 1, me.buffed}, foe, options);
    if (me.mana >= 1 && !me.buffed)
        end_turn((fighter){me.health, me.mana - 1, true}, foe, options);
    if (rested > me.mana)
        end_turn((fighter){me.health, rested, me.buffed}, foe, options);
}

static bool exists(const sg_game *game, const int64_t *position)
{
    const duel *rules = game->rules;
    for (const int64_t *f = position; f < position + COORDINATES; f += STATS)
        if (f[HEALTH] < 1 || f[HEALTH] > rules->health || f[MANA] > rules->mana || f[BUFFED] > 1)
            return false;
    return true;
}

static sg_status lay_out(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                         sg_space *space, sg_error *error)
{
    (void)arena;
    const duel *rules = game->rules;
    if (bounds->count > 0)
        return sg_fail(error, SG_BAD_INPUT, "duel is bounded by its health= and mana=; drop --to");
    uint64_t health = (uint64_t)rules->health + 1, mana = (uint64_t)rules->mana + 1;
    SG_TRY(sg_space_box(space, COORDINATES, (uint64_t[]){health, mana, 2, health, mana, 2}, error));
    uint64_t living = (health - 1) * mana * 2;
    space->holes = space->count - living * living;
    return SG_OK;
}

static sg_status open_duel(const sg_opening *opening, sg_game *game)
{
    enum { LARGEST = 30000 }; /* so that the positions number below 2^63 */
    sg_spec *spec = opening->spec;
    sg_error *error = opening->error;
    duel *rules;
    SG_NEW(opening->arena, rules, 1, error);
    SG_TRY(sg_spec_integer(spec, "health", 10, 1, LARGEST, &rules->health, error));
    SG_TRY(sg_spec_integer(spec, "mana", 2, 0, LARGEST, &rules->mana, error));
    SG_TRY(sg_spec_integer(spec, "attack", 3, 0, LARGEST, &rules->attack, error));
    SG_TRY(sg_spec_integer(spec, "defence", 1, 0, LARGEST, &rules->defence, error));
    SG_TRY(sg_spec_integer(spec, "heal", 5, 0, LARGEST, &rules->heal, error));
    SG_TRY(sg_spec_integer(spec, "buff", 3, 0, LARGEST, &rules->buff, error));
    SG_TRY(sg_spec_integer(spec, "rest", 1, 0, LARGEST, &rules->rest, error));
    rules->start[HEALTH] = rules->start[STATS + HEALTH] = rules->health;
    rules->start[MANA] = rules->start[STATS + MANA] = rules->mana;
    *game = (sg_game){
        .rules = rules,
        .dimensions = COORDINATES,
        .options = duel_options,
        .domain = {SG_STATES, .lay_out = lay_out, .exists = exists, .start = rules->start},
        .play = {&sg_draw_values, .no_pass = "each player has a fighter of their own"}};
    return SG_OK;
}

const sg_family sg_duel_families[] = {
    {
        .name = "duel",
        .synopsis = "duel[:health=10,mana=2,attack=3,defence=1,heal=5,buff=3,rest=1]",
        .summary = "two fighters attack, heal, buff and rest",
        .rules = "Both start at the caps health and mana, unbuffed. An attack deals attack - "
                 "defence, plus buff if the attacker is buffed, but at least 1; it uses up the "
                 "buff, and wins if the opponent's health is gone. For 1 mana, a wounded fighter "
                 "may regain heal health, or an unbuffed one become buffed. Resting regains rest "
                 "mana, and must gain some. Endless play is a draw. These rules are proposed, to "
                 "make a loose popular description precise; they are not a standard game.",
        .position = "health, mana and buff (0 or 1) of the mover, then of the opponent, as in "
                    "10,2,0,7,1,1",
        .example = "solve duel:health=10,heal=3 --depth",
        .source = "a programming puzzle, with proposed rules",
        .open = open_duel,
    },
    {0},
};

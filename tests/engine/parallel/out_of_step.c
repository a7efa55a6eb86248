/* For tests/cli/test_call_sites.py: rank 1 takes a wrong turn, of the kind that is named. */
#include "engine/parallel/team.h"

#include <string.h>

int main(int argc, char **argv)
{
    sg_team team;
    sg_error error;
    sg_buffer mine = {0}, all = {0};
    if (argc != 2 || sg_team_start(&team, &error) != SG_OK)
        return 1;
    if (team.rank != 1 || strcmp(argv[1], "none") == 0)
        sg_team_agree(&team, SG_OK, &error); /* right */
    else if (strcmp(argv[1], "branch") == 0)
        sg_team_agree(&team, sg_no_memory(&error), &error); /* branch */
    else if (strcmp(argv[1], "exchange") == 0)
        sg_team_share(&team, &mine, &all, &error); /* exchange */
    sg_team_finish(&team);                         /* early */
    return 0;
}

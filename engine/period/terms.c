#include "engine/period/terms.h"

#include "engine/table/share.h"

sg_status sg_sequence_replay(const sg_sequence *sequence, const sg_layout *layout,
                             const sg_sink *chain, const sg_team *team, sg_error *error)
{
    sg_status status = sg_share_push_array(
        (sg_share){team, chain, layout, 0, sequence->length}, 0, sequence->terms, sequence->width,
        sequence->as_outcomes ? SG_AS_OUTCOMES : SG_AS_NUMBERS, error);
    SG_TRY(sg_team_agree(team, status, error));
    return sg_sink_finish(chain, team, error);
}

/* The colour of each bin. */
#include "analysis/plot/cairo/page.h"

#include <math.h>

/* Up to MOST_DISCS dots are drawn one by one. More are an image, which keeps an SVG or a PDF small.
 */
enum { MOST_DISCS = 5000, SPARSE_SHARE = 50, MOST_FIXED_CLASSES = 4 };

/* So that a single point in its bin is still seen. */
static const double palest = 0.25;

/* Okabe and Ito's palette, in an order that also differs in lightness, and then some of Paul Tol's.
 */
static const uint32_t dot_colours[SG_CLASSES] = {0x0072b2, 0xd55e00};
static const uint32_t class_colours[SG_CLASSES] = {
    SG_GREY,  0x0072b2, 0xe69f00, 0x000000, 0x009e73, 0xf0e442, 0xcc79a7, 0x56b4e9,
    0xd55e00, 0x332288, 0x999933, 0x882255, 0x44aa99, 0xddcc77, 0x117733, 0x888888};

void sg_use_colour(cairo_t *pen, uint32_t colour)
{
    cairo_set_source_rgb(pen, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0);
}

static uint32_t mix(const uint32_t *colours, const double *weights, uint64_t count)
{
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double sum = 0, total = 0;
        for (uint64_t i = 0; i < count; i++) {
            sum += weights[i] * (colours[i] >> shift & 0xff);
            total += weights[i];
        }
        mixed |= (uint32_t)lround(sum / total) << shift;
    }
    return mixed;
}

static uint32_t tint(uint32_t colour, double share)
{
    double strength = palest + (1 - palest) * fmin(share, 1);
    return mix((uint32_t[]){colour, SG_WHITE}, (double[]){strength, 1 - strength}, 2);
}

uint32_t sg_scale_colour(const sg_survey *found, double share)
{
    if (found->densest > 0)
        return tint(found->colour[!found->has_class[0]], share);
    int steps = found->shades->count - 1;
    double at = steps * share, below = fmin(floor(at), steps - 1);
    return mix(found->shades->colour + (int)below, (double[]){below + 1 - at, at - below}, 2);
}

static uint64_t points_in(const sg_figure *figure, const uint64_t *bin)
{
    uint64_t count = 0;
    for (uint64_t i = 0; i < figure->words; i++)
        count += bin[i];
    return count;
}

/* The points that a bin has room for, where that is known. The last along an axis may be short. */
static double capacity(const sg_figure *figure, uint64_t column, uint64_t row)
{
    double room = 1;
    for (int i = 0; i < (figure->is_map ? 2 : figure->is_sequence); i++) {
        const sg_axis *axis = &figure->axis[i];
        room *= (double)sg_min(axis->step, sg_axis_span(axis) - (i ? row : column) * axis->step);
    }
    return room;
}

/* Curves and scattered points are sparse, and are drawn solid. A region is shaded by its density.
 */
static void choose_density(const sg_figure *figure, uint64_t most, uint64_t all, sg_survey *found)
{
    uint64_t bins = figure->axis[0].bins * figure->axis[1].bins;
    bool is_share = figure->is_map || figure->is_sequence;
    bool shares_bins = is_share ? capacity(figure, 0, 0) > 1 : most > 1;
    found->is_sparse = found->filled <= MOST_DISCS && !figure->appearance.keeps_every_cell &&
                       (!shares_bins || !is_share || found->filled * SPARSE_SHARE <= bins);
    if (found->is_sparse || !shares_bins)
        return;
    /* A few crowded bins must not make all others pale. */
    uint64_t top = sg_min(most, 2 * sg_divide_up(all, sg_max(found->filled, 1)));
    double share = (double)top / capacity(figure, 0, 0);
    found->densest = !is_share     ? (double)sg_round_step(top, 1)
                     : share > 0.2 ? 1
                                   : (double)sg_round_step((uint64_t)ceil(share * 1e6), 1) / 1e6;
    found->has_denser = (double)most / capacity(figure, 0, 0) > found->densest;
}

static void choose_colours(const sg_figure *figure, sg_survey *found)
{
    const sg_appearance *chosen = &figure->appearance;
    const uint32_t *usual = figure->play || figure->style == SG_DOTS ? dot_colours : class_colours;
    for (int i = 0, seen = 0; i < SG_CLASSES; seen += found->has_class[i++])
        found->colour[i] =
            seen < chosen->classes.count
                ? chosen->classes.colour[seen]
                : usual[figure->words > MOST_FIXED_CLASSES ? (seen + 1) % SG_CLASSES : i];
    bool has_both_signs = found->least < figure->zero && found->largest > figure->zero;
    found->shades = chosen->shades.count > 0 ? &chosen->shades
                    : has_both_signs         ? &sg_red_to_blue
                                             : &sg_viridis;
    if (has_both_signs) {
        uint64_t reach = sg_max(figure->zero - found->least, found->largest - figure->zero);
        found->least = figure->zero - reach;
        found->largest = figure->zero + reach;
    }
}

sg_survey sg_survey_bins(const sg_figure *figure)
{
    sg_survey found = {.least = UINT64_MAX, .has_class = {figure->play, figure->play}};
    uint64_t most = 0, all = 0, count = figure->axis[0].bins * figure->axis[1].bins;
    for (uint64_t place = 0; place < count; place++) {
        const uint64_t *bin = sg_figure_bin(figure, 0, place);
        uint64_t points = points_in(figure, bin);
        most = sg_max(most, points);
        all += points;
        found.filled += points != 0;
        found.has_blanks |= points == 0 && sg_bin_doubt(figure, bin) == SG_NO_DOUBT;
        for (uint64_t i = 0; i < figure->words && figure->style != SG_SHADES; i++)
            found.has_class[i] |= bin[i] != 0;
        found.has_doubt[sg_bin_doubt(figure, bin)] = true;
        if (figure->style == SG_SHADES && *bin != 0) {
            found.least = sg_min(found.least, *bin - 1);
            found.largest = sg_max(found.largest, *bin - 1);
        }
    }
    if (figure->style == SG_DOTS)
        choose_density(figure, most, all, &found);
    choose_colours(figure, &found);
    return found;
}

uint32_t sg_bin_colour(const sg_page *page, uint64_t column, uint64_t row)
{
    const sg_figure *figure = page->figure;
    const sg_survey *found = &page->found;
    const uint64_t *bin = sg_figure_bin(figure, column, row);
    uint64_t points = points_in(figure, bin), last = figure->words - 1;
    sg_doubt doubt = sg_bin_doubt(figure, bin);
    if (doubt == SG_UNDECIDED || (doubt == SG_ONLY_OBSERVED && !sg_page_marks_doubts(page)))
        return SG_GREY;
    if (points == 0)
        return SG_WHITE;
    if (figure->style == SG_SHADES)
        return sg_scale_colour(found, (double)(*bin - 1 - found->least) /
                                          (double)sg_max(found->largest - found->least, 1));
    if (figure->style == SG_MIXTURE) {
        double weights[SG_CLASSES];
        for (uint64_t i = 0; i < figure->words; i++)
            weights[i] = (double)bin[i];
        return mix(found->colour, weights, figure->words);
    }
    while (bin[last] == 0)
        last--;
    if (found->densest == 0)
        return found->colour[last];
    return tint(found->colour[last],
                (double)points / capacity(figure, column, row) / found->densest);
}

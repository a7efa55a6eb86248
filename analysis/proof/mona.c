#include "analysis/proof/mona.h"

#include "engine/base/number.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define SENTENCE "sentence.mona"

enum { POLL_MILLISECONDS = 100, LONGEST_EXAMPLE = 1 << 16 };

sg_status sg_proof_may_go_on(const sg_proof_limits *limits, sg_error *error)
{
    if (*limits->cancelled)
        return sg_fail(error, SG_CANCELLED, "cancelled");
    return sg_seconds() < limits->deadline
               ? SG_OK
               : sg_fail(error, SG_STOPPED, "the time ran out; --time-limit gives it more");
}

static sg_status fail(const char *doing, sg_error *error)
{
    return sg_fail(error, SG_SYSTEM, "cannot %s MONA: %s", doing, strerror(errno));
}

/* Its output and its complaints both come through `*output`. Returns an errno. */
static int start(const char *folder, char *const *words, pid_t *child, int *output)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    int fault = posix_spawnp(child, "mona", &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (fault)
        close(ends[0]);
    *output = ends[0];
    return fault;
}

static void finish(pid_t child, int output)
{
    kill(child, SIGKILL);
    close(output);
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
}

bool sg_mona_is_installed(void)
{
    pid_t child = 0;
    int output = -1, fault = start("/", (char *[]){"mona", NULL}, &child, &output);
    if (!fault)
        finish(child, output);
    return !fault;
}

/* Without optimisation MONA keeps the variables, and so their order, as they are written. The limit
 * on its time ends it even if this process is killed. */
static sg_status run(const char *folder, const sg_proof_limits *limits, sg_buffer *text,
                     sg_error *error)
{
    pid_t child = 0;
    int output = -1;
    if ((errno = start(folder, (char *[]){"mona", "-q", "-o0", SENTENCE, NULL}, &child, &output)))
        return fail("start", error);
    rlim_t seconds = (rlim_t)fmin(fmax(limits->deadline - sg_seconds(), 0) + 2, 1e9);
    prlimit(child, RLIMIT_AS, &(struct rlimit){limits->bytes, limits->bytes}, NULL);
    prlimit(child, RLIMIT_CPU, &(struct rlimit){seconds, seconds}, NULL);
    prlimit(child, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL);
    sg_status status;
    for (ssize_t size = -1; (status = sg_proof_may_go_on(limits, error)) == SG_OK && size != 0;) {
        char piece[4096];
        if (poll(&(struct pollfd){output, POLLIN, 0}, 1, POLL_MILLISECONDS) > 0 &&
            (size = read(output, piece, sizeof piece)) > 0)
            sg_buffer_print(text, "%.*s", (int)size, piece);
    }
    finish(child, output);
    return status == SG_OK ? sg_buffer_status(text, error) : status;
}

/* What follows "NAME = " on a line of the example, or NULL. */
static const char *assigned(const char *example, const char *name)
{
    char start[32];
    int length = snprintf(start, sizeof start, "\n%s = ", name);
    const char *found = strstr(example, start);
    return found ? found + length : NULL;
}

static sg_status read_number(sg_ws1s *w, const char *example, int variable, sg_arena *arena,
                             const char **number, sg_error *error)
{
    SG_SCOPED_BUFFER digits = {0}, decimal = {0};
    for (int bit = 0; bit < w->numeration->bits; bit++) {
        char name[16], *end;
        snprintf(name, sizeof name, "v%d%c", variable, 'a' + bit);
        const char *set = assigned(example, name);
        if (!set || !strchr(set, '}'))
            return sg_fail(error, SG_SYSTEM, "MONA's answer was cut short");
        for (; *set != '}' && set[1] != '}'; set = end) {
            uint64_t place = strtoull(set + 1, &end, 10);
            if (place > LONGEST_EXAMPLE || end == set + 1)
                return sg_fail(error, SG_SYSTEM, "MONA's example is not understood");
            SG_TRY(sg_buffer_pad(&digits, place + 1, error));
            ((uint8_t *)digits.data)[place] |= (uint8_t)(1 << bit);
        }
    }
    SG_TRY(sg_digits_to_decimal(w->numeration, &digits, &decimal, error));
    *number = sg_arena_print(arena, error, "%s", sg_buffer_text(&decimal));
    return *number ? SG_OK : SG_NO_MEMORY;
}

static sg_status read_answer(sg_ws1s *w, const char *text, int heaps, sg_verdicts *verdicts,
                             sg_error *error)
{
    const char *example = strstr(text, "A satisfying example");
    if (!example && (strstr(text, "Error") || strstr(text, "unsatisfiable")))
        return sg_fail(error, SG_SYSTEM, "MONA refused the sentence: %.300s", text);
    if (!example)
        return sg_fail(error, SG_NO_MEMORY, "MONA ran out of memory");
    for (int i = 0; i < SG_VERDICTS; i++) {
        const char *truth = assigned(example, sg_verdict_names[i]);
        verdicts->is[i] = truth && strncmp(truth, "true", strlen("true")) == 0;
    }
    for (int i = 0; i < heaps; i++)
        SG_TRY(read_number(w, example, i, verdicts->arena, &verdicts->example[i], error));
    return SG_OK;
}

static bool write_file(int folder, const char *name, json_t *text)
{
    FILE *file = fdopen(openat(folder, name, O_WRONLY | O_CREAT | O_CLOEXEC, 0600), "w");
    bool written = file && fputs(json_string_value(text), file) >= 0;
    return file && fclose(file) == 0 && written;
}

sg_status sg_mona_decide(sg_ws1s *w, const char *sentence, int heaps, const sg_proof_limits *limits,
                         sg_verdicts *verdicts, sg_error *error)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/sprague-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir);
    if (json_object_set_new(w->files, SENTENCE, json_string(sentence)) != 0)
        return sg_no_memory(error);
    int folder = mkdtemp(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (folder < 0)
        return fail("make a folder in TMPDIR for", error);
    sg_status status = SG_OK;
    const char *name;
    json_t *text;
    json_object_foreach (w->files, name, text)
        if (status == SG_OK && !write_file(folder, name, text))
            status = fail("write the files for", error);
    SG_SCOPED_BUFFER answer = {0};
    if (status == SG_OK)
        status = run(path, limits, &answer, error);
    if (status == SG_OK)
        status = read_answer(w, sg_buffer_text(&answer), heaps, verdicts, error);
    json_object_foreach (w->files, name, text)
        unlinkat(folder, name, 0);
    close(folder);
    rmdir(path);
    return status;
}

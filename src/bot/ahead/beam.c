#include "bot/ahead/beam.h"

#include <math.h>
#include <string.h>

/* The best score so far of a position. Another may take its place, and a twin then slips through.
 */
typedef struct {
    uint32_t key;
    float score;
} Seen;

bool beam_open(Beam *beam, int width, int stride)
{
    int places = 64;
    while (places < 8 * width)
        places *= 2;
    beam->count = 0;
    beam->width = width;
    beam->floor = -INFINITY;
    beam->stride = stride;
    beam->seen_mask = (size_t)places - 1;
    beam->nodes = buffer_reserve(&beam->node_room, width, sizeof(Node));
    beam->rows = buffer_reserve(&beam->row_room, width, (size_t)stride * sizeof(Row));
    if (!beam->nodes || !beam->rows || !buffer_reserve(&beam->seen, places, sizeof(Seen)))
        return false;
    memset(beam->seen.data, 0, (size_t)places * sizeof(Seen));
    return true;
}

static Seen *seen_of(const Beam *beam, const Node *node)
{
    return (Seen *)beam->seen.data + (node->key >> 32 & beam->seen_mask);
}

static uint32_t short_key(const Node *node)
{
    return (uint32_t)node->key | 1;
}

/* Puts a node in place of the first of so many, and lets it sink past those that are worse. */
static void sink(Node *heap, int count, const Node *node)
{
    int place = 0;
    for (int child = 1; child < count; place = child, child = 2 * child + 1) {
        child += child + 1 < count && heap[child + 1].score < heap[child].score;
        if (heap[child].score >= node->score)
            break;
        heap[place] = heap[child];
    }
    heap[place] = *node;
}

void beam_add(Beam *beam, const Node *node)
{
    Seen *seen = seen_of(beam, node);
    if (seen->key == short_key(node) && seen->score >= node->score)
        return;
    *seen = (Seen){short_key(node), node->score};

    Node *heap = beam->nodes;
    if (beam->count == beam->width) {
        sink(heap, beam->count, node);
    } else {
        int place = beam->count++;
        for (; place > 0 && heap[(place - 1) / 2].score > node->score; place = (place - 1) / 2)
            heap[place] = heap[(place - 1) / 2];
        heap[place] = *node;
    }
    if (beam->count == beam->width)
        beam->floor = heap->score;
}

void beam_close(Beam *beam)
{
    Node *nodes = beam->nodes;
    for (int left = beam->count - 1; left > 0; left--) {
        Node worst = nodes[0], last = nodes[left];
        sink(nodes, left, &last);
        nodes[left] = worst;
    }
    int kept = 0;
    for (int i = 0; i < beam->count; i++) {
        const Seen *seen = seen_of(beam, &nodes[i]);
        if (seen->key != short_key(&nodes[i]) || seen->score <= nodes[i].score)
            nodes[kept++] = nodes[i];
    }
    beam->count = kept;
}

void beam_clear(Beam *beam)
{
    free(beam->node_room.data);
    free(beam->row_room.data);
    free(beam->seen.data);
}

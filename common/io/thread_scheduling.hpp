#pragma once

#include <pthread.h>
#include <sched.h>

namespace stampede {

/// Applies SCHED_BATCH to the calling thread and the threads that it starts later, so that they do not
/// preempt the race threads on wake-up. Their CPU share is unchanged.
inline void use_batch_scheduling() {
    const sched_param parameters{};
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &parameters);
}

inline void become_background_thread(const char* name) {
    pthread_setname_np(pthread_self(), name);
    use_batch_scheduling();
}

}  // namespace stampede

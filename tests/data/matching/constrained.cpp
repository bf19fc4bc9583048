// Templates that clang and gcc mangle differently, and partly in ways that libiberty cannot read.
#define KEPT [[gnu::noinline]]

template <class T> concept Real = T(0.5) > 0;
template <class T> struct Width { using type = int; };

template <class T> [[gnu::always_inline]] inline T churn(T value)
{
    for (long i = 0; i < 20'000'000; i++)
        value = value / (value + 2) + 1;
    return value;
}

namespace heat {
template <Real T> KEPT T scale(T value) { return churn(value); }
template <class T> requires Real<T> KEPT T norm(T value) { return churn(value + 1); }
template <class T, typename Width<T>::type = 0> KEPT T shift(T value) { return churn(value + 2); }
}

template <Real T> KEPT void smooth(T *value)
{
#pragma omp parallel
    *value = churn(*value);
}

int main(int count, char **)
{
    double value = heat::scale(1.0 * count) + heat::scale(1.0f * count);
    value = heat::shift(heat::norm(value));
    smooth(&value);
    return value < 0;
}

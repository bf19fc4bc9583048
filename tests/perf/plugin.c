/* Compiled twice into one library, with and without -DSECOND, so that it has two functions named "helper". */
void first(void);
void second(void);

static __attribute__((noinline)) void helper(long rounds)
{
    for (volatile long i = 0; i < rounds; i++)
        continue;
}

#ifdef SECOND
void second(void)
{
    helper(30000000);
}
#else
void first(void)
{
    helper(15000000);
    second();
}
#endif

#include "common/net/address.h"

#include <criterion/criterion.h>

Test(address, only_loopback_and_ipc_are_local)
{
    const char *const local[] = {"tcp://127.0.0.1:7", "127.8.9.1:7", "LocalHost:7", "tcp://[::1]:7",
                                 "ipc://farm.sock"};
    const char *const distant[] = {"tcp://*:7", "0.0.0.0:7", "127.0.0.1.example:7", "eth0:7",
                                   "tcp://[::]:7"};
    PfAddress address;
    for (size_t i = 0; i < G_N_ELEMENTS(local); i++) {
        cr_expect(pf_address_parse(local[i], true, &address, NULL) && address.is_local);
        cr_expect(pf_address_parse(distant[i], true, &address, NULL) && !address.is_local);
    }
}

Test(address, malformed_ones_are_refused)
{
    const char *const texts[] = {"",          "node7",     "tcp://:7",   "tcp://a:70000",
                                 "tcp://a:*", "tcp://*:7", "http://a:7", "tcp://127.0.0.1:1;a:7"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        cr_expect_not(pf_address_parse(texts[i], false, &(PfAddress){0}, NULL), "%s", texts[i]);
}

farshore_module(world PUBLIC farshore::core EnTT::EnTT)

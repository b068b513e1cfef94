# farshore_example(NAME MODULE EXPECTED arguments...) builds NAME.cpp, and tests that what it prints matches EXPECTED.
function(farshore_example name module expected)
    add_executable(example_${name} ${name}.cpp)
    target_link_libraries(example_${name} PRIVATE farshore::${module})
    add_test(NAME examples.${name} COMMAND example_${name} ${ARGN})
    set_tests_properties(examples.${name} PROPERTIES
        PASS_REGULAR_EXPRESSION "${expected}" FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
endfunction()

configure_file(pier.gltf pier.gltf COPYONLY)

farshore_example(wave_gauge marine "at a gauge: Hs [23]\\.[0-9] m")
farshore_example(own_integrator marine "draws 0\\.100 m.*lifts 0\\.7[0-6] kN, and it draws 0\\.09[34] m")
farshore_example(water_mesh marine "within 0\\.00 m.*Hs 2\\.0 m")
farshore_example(terrain_meshes terrain
    "16 chunks hold 32768 triangles.*rebuilds 4, and leaves 100% rock\n[1-9][0-9]+ tufts stand within 0\\.000 m")
farshore_example(terrain_listener terrain "added 91\\.[56] m3.*undo, 0\\.0 m3")
farshore_example(contacts physics "The ball passes the gate at 1\\.0 s\nIt hits the ground at 20 m/s\n.* 0\\.50 m up")
farshore_example(vignette_feature render "middle is 2[0-9][0-9] bright, and a corner [0-9][0-9]\n")
farshore_example(model_viewer engine "3 materials, 11\\.1 x 4\\.98 x 17\\.1 m" pier.gltf pier.png)
farshore_example(marble_game engine "^0 coins are left" --autoplay)

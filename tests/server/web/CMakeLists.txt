include(../backend/python_test.cmake)

footfall_python_test(Web.Routes routes_test.py)
footfall_python_test(Web.Play play_test.py)
footfall_python_test(Web.Meshes mesh_test.py)
footfall_python_test(Web.Demo demo_test.py)
footfall_python_test(Web.Crowding crowding_test.py)

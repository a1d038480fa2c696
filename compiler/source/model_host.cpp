#include "compiler/driver.h"

int main(int argc, char** argv) { return ingot::compiler::run_model_host(argc, argv); }

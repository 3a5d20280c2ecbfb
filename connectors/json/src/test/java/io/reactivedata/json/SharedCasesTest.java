package io.reactivedata.json;

import io.reactivedata.test.internal.ReadingCases;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class SharedCasesTest {
    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return ReadingCases.of("json", Json::source);
    }
}

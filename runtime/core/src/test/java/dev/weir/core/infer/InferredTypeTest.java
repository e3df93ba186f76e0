package dev.weir.core.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.type.DataType;
import org.junit.jupiter.api.Test;

class InferredTypeTest {
    private final InferredType text = InferredType.of(DataType.STRING);
    private final InferredType number = InferredType.of(DataType.LONG);

    @Test
    void aThirdStreamDoesNotSettleTheTypeOfTwoThatDisagree() {
        InferredType mixed = text.mergedWith(number);

        assertThat(mixed.mergedWith(text).isResolved()).isFalse();
        assertThat(number.mergedWith(mixed).isResolved()).isFalse();
        assertThat(InferredType.unknown().mergedWith(text).require("It")).isEqualTo(DataType.STRING);
    }
}

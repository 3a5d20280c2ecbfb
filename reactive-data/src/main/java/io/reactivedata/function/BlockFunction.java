package io.reactivedata.function;

import io.reactivedata.block.Block;
import java.io.Serializable;

/** Turns one block into another, of any number of rows. It is called from several threads at once. */
@FunctionalInterface
public interface BlockFunction extends Serializable {
    Block apply(Block block) throws Exception;
}

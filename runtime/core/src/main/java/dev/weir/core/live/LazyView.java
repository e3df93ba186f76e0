package dev.weir.core.live;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A view that is made where it is first used, since it needs something that cannot be serialized. */
final class LazyView implements View {
    @FunctionalInterface
    interface Recipe extends Serializable {
        View make();
    }

    private final Recipe recipe;
    private transient volatile @Nullable View made;

    LazyView(Recipe recipe) {
        this.recipe = recipe;
    }

    @Override
    public @Nullable Object apply(Object key, Object value) throws Exception {
        View view = made;
        if (view == null) {
            view = recipe.make();
            made = view;
        }
        return view.apply(key, value);
    }
}

package dev.firn.id.autoconfigure.json;

import java.util.function.UnaryOperator;

import org.springframework.beans.factory.config.BeanPostProcessor;

/** Changes or replaces each bean of one type, whether Boot or the application made it. */
public record BeanReplacer<T>(Class<T> type, UnaryOperator<T> change) implements BeanPostProcessor {

	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		return this.type.isInstance(bean) ? this.change.apply(this.type.cast(bean)) : bean;
	}

}

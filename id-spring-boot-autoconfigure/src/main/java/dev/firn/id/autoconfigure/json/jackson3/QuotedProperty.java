package dev.firn.id.autoconfigure.json.jackson3;

import java.util.function.Predicate;

import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.PropertyName;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ser.BeanPropertyWriter;

/** A property whose longs are ids by something other than its own annotations. */
final class QuotedProperty extends BeanPropertyWriter {

	private final Predicate<Object> applies;

	private final Class<?> except;

	/**
	 * @param applies says of each bean whether to quote
	 * @param except a class whose own longs are left alone
	 */
	QuotedProperty(BeanPropertyWriter plain, PropertyName name, Predicate<Object> applies, Class<?> except) {
		super(plain, name);
		this.applies = applies;
		this.except = except;
	}

	@Override
	protected BeanPropertyWriter _new(PropertyName name) {
		return new QuotedProperty(this, name, this.applies, this.except);
	}

	@Override
	public void serializeAsProperty(Object bean, JsonGenerator out, SerializationContext context) throws Exception {
		super.serializeAsProperty(bean, generatorFor(bean, out), context);
	}

	@Override
	public void serializeAsElement(Object bean, JsonGenerator out, SerializationContext context) throws Exception {
		super.serializeAsElement(bean, generatorFor(bean, out), context);
	}

	private JsonGenerator generatorFor(Object bean, JsonGenerator out) {
		return this.applies.test(bean) ? new QuotingGenerator(out, this.except) : out;
	}

}

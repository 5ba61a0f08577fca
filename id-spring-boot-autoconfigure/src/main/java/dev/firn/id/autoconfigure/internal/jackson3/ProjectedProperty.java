package dev.firn.id.autoconfigure.internal.jackson3;

import java.lang.reflect.Method;

import dev.firn.id.autoconfigure.internal.form.Projections;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.PropertyName;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ser.BeanPropertyWriter;

/** A projection's long, which is an id or not by the entity behind each instance. */
final class ProjectedProperty extends BeanPropertyWriter {

	private final Method getter;

	private final Projections projections;

	ProjectedProperty(BeanPropertyWriter plain, Method getter, Projections projections) {
		this(plain, plain.getFullName(), getter, projections);
	}

	private ProjectedProperty(BeanPropertyWriter plain, PropertyName name, Method getter, Projections projections) {
		super(plain, name);
		this.getter = getter;
		this.projections = projections;
	}

	@Override
	protected BeanPropertyWriter _new(PropertyName name) {
		return new ProjectedProperty(this, name, this.getter, this.projections);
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
		return this.projections.isStringId(bean, this.getter) ? new QuotingGenerator(out) : out;
	}

}

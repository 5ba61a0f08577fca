package com.example.cafe

import dev.firn.id.TypedId
import dev.firn.id.entity.Ids
import dev.firn.id.entity.PublicId

@PublicId("ord")
data class OrderId(val value: Long) : TypedId {
	override fun value() = value

	override fun toString() = Ids.text(this)
}

data class CustomerId(val value: Long) : TypedId {
	override fun value() = value
}

data class ReviewId(val value: Long) : TypedId {
	override fun value() = value
}

package com.example.parcels;

import org.springframework.boot.data.r2dbc.test.autoconfigure.DataR2dbcTest;

@DataR2dbcTest
abstract class R2dbcSlice {

}
